import { Fault } from "../../kernel/fault.ts";
import { type Survey, survey } from "../../packs/index.ts";
import { type LoadedGame, loadGame } from "../../play/mods.ts";
import { type ModFlags, modOptions } from "./options.ts";

function checkFound(found: Survey): Survey {
  if (found.found) return found;
  throw Fault.of(found.diagnostics);
}

/** What is installed. Like `gameAt`, it throws a `Fault` when something that the command names is not there. */
export const surveyAt = (path: string, flags: ModFlags): Survey => checkFound(survey(modOptions(path, flags)));

/** The mods as `play` would load them, so that the same ones are disabled. */
export function gameAt(path: string, flags: ModFlags): LoadedGame {
  const game = loadGame({ ...modOptions(path, flags), trust: flags.trust });
  checkFound(game.set.survey);
  return game;
}
