// `npm run test:hosts [COUNT]`: seeded games must hash alike in Node, Chromium and Godot.
import { ToolError } from "../../tools/process.ts";
import { inChromium, inGodot, recordAll } from "./compare.ts";

const count = Number(process.argv[2] ?? 1000);
if (!Number.isInteger(count) || count < 1) throw new ToolError("Give the number of games, such as 1000.");
const recordings = recordAll(count);
const games = recordings.flatMap((recording) => recording.games);
const moves = games.reduce((sum, game) => sum + game.moves.split(" ").length, 0);
console.log(`Node ${process.versions.node}: ${games.length} games, ${moves} moves`);
for (const play of [inChromium, inGodot]) {
  const { host, differences } = await play(recordings);
  console.log(differences.length === 0 ? `${host}: the same` : [`${host} differs:`, ...differences].join("\n"));
  if (differences.length > 0) process.exitCode = 1;
}
