import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cli, folderWith } from "../cli/run.ts";

const sections = ["docs/mods.md", "docs/mod-catalogs.md"].flatMap((page) => readFileSync(page, "utf8").split(/^## /m));

test.each(sections.filter((text) => text.includes("```console")).map((text) => [text.split("\n")[0], text]))(
  "the example under %j prints what the page shows",
  (_, text) => {
    const files = Array.from(text.matchAll(/^`(\S+)`:\n\n```json\n(.*?)```/gms), ([, path, content]) => [
      path,
      content,
    ]);
    const [, command, output] = /```console\n\$ if-engine (.*?)\n(.*?)```/s.exec(text);
    expect(cli(folderWith(Object.fromEntries(files)), command.split(" "))).toMatchObject({
      status: 0,
      stdout: output,
      stderr: "",
    });
  },
);
