import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { run } from "../../tools/process.ts";
import { unpackRelease } from "../../tools/quickjs.ts";
import { folderWith } from "../cli/run.ts";

it("unpacks a release of QuickJS-ng, and says what to do when there is none", async () => {
  const folder = folderWith({ "quickjs-9/quickjs.c": "int x;" });
  await run("tar", ["-czf", "release.tgz", "quickjs-9"], { cwd: folder });
  const server = createServer(({ url }, response) => {
    if (url === "/release") response.end(readFileSync(join(folder, "release.tgz")));
    else response.writeHead(url === "/moved" ? 302 : 404, { location: "/release" }).end();
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const site = `http://127.0.0.1:${server.address().port}`;
  const sources = join(folder, "sources");

  await unpackRelease(`${site}/moved`, sources);
  await expect(unpackRelease(`${site}/nothing`, sources)).rejects.toThrow(/status 404\n.*QUICKJS_DIR/);
  expect(readFileSync(join(sources, "quickjs.c"), "utf8")).toBe("int x;");
});
