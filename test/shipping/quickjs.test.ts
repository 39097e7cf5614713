import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { run } from "../../tools/process.ts";
import { unpackRelease } from "../../tools/quickjs.ts";
import { folderWith } from "../cli/run.ts";

it("unpacks only the release of QuickJS-ng that has the pinned hash, and says what to do when there is none", async () => {
  const folder = folderWith({ "quickjs-9/quickjs.c": "int x;", "other/quickjs.c": "int y;" });
  await run("tar", ["-czf", "release.tgz", "quickjs-9"], { cwd: folder });
  await run("tar", ["-czf", "altered.tgz", "other"], { cwd: folder });
  const server = createServer(({ url }, response) => {
    if (["/release", "/altered"].includes(url)) response.end(readFileSync(join(folder, `${url}.tgz`)));
    else response.writeHead(url === "/moved" ? 302 : 404, { location: "/release" }).end();
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const site = `http://127.0.0.1:${server.address().port}`;
  const sources = join(folder, "sources");

  const sha256 = createHash("sha256")
    .update(readFileSync(join(folder, "release.tgz")))
    .digest("hex");
  const from = (...names) => unpackRelease({ sha256, urls: names.map((name) => `${site}/${name}`) }, sources);

  await from("nothing", "altered", "moved");
  await expect(from("nothing", "altered")).rejects.toThrow(/status 404\n.*altered.*SHA-256.*\n.*QUICKJS_DIR/);
  expect(readFileSync(join(sources, "quickjs.c"), "utf8")).toBe("int x;");
});
