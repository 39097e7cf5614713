import { randomInt } from "node:crypto";
import type { Program } from "../adventure/program.ts";
import { quote } from "../kernel/diagnostics.ts";
import type { Event } from "../kernel/events.ts";
import { Fault, type Refusal, type Result } from "../kernel/fault.ts";
import { captionOf } from "../play/captions.ts";
import { Game } from "../play/game.ts";
import { playReplay } from "../play/replay.ts";
import { explainRoll } from "../rules/explain.ts";
import { placeOf } from "../scenes/place.ts";
import { translationsFor } from "../story/locale.ts";
import { type OpenOptions, open, programOf } from "./open.ts";
import { logOf, moveOn, take } from "./play/moves.ts";
import { checkReplaceable, readSavedFile, recordToFile, saveToFile } from "./saves.ts";
import { colours, DONE, print, printError, printJson, REFUSED, refused, safe } from "./terminal.ts";

interface Options extends OpenOptions {
  readonly seed?: string;
  readonly lang?: string;
  readonly load?: string;
  readonly save?: string;
  readonly record?: string;
  readonly replay?: string;
  readonly choices?: readonly string[];
  readonly rolls?: readonly number[];
  readonly sheet?: Readonly<Record<string, number>>;
  readonly from?: string;
}

const RANDOM_SEEDS = 1_000_000;

function must<T extends Result>(result: T): Exclude<T, Refusal> {
  if (result.ok) return result as Exclude<T, Refusal>;
  throw new Fault(result.code, result.message);
}

function textsOf(event: Event): string[] {
  if (event.type === "roll") return [explainRoll(event.roll)];
  const text = event.type === "passage" ? event.passage.text : "text" in event ? event.text : captionOf(event);
  return text === "" ? [] : [text];
}

function begin(program: Program, options: Options, seed: string | number | undefined): Game {
  const { lang: language, rolls, record, replay, load, sheet, from: passage } = options;
  if (replay !== undefined) return must(playReplay(program, readSavedFile(replay), { language })).game;
  const faces = [...(rolls ?? [])].reverse();
  const game = new Game(program, {
    seed,
    sheet,
    passage,
    language,
    record: record !== undefined,
    dice: rolls && (() => faces.pop()),
  });
  if (load !== undefined) must(game.load(readSavedFile(load)));
  return game;
}

function takeAll(game: Game, ids: readonly string[], pastLines: boolean, announce: (id: string) => void): Result {
  let result = moveOn(game, pastLines);
  for (const [index, id] of ids.entries()) {
    if (!result.ok) break;
    announce(id);
    result = take(game, id);
    if (!result.ok) return { ...result, message: `choice ${index + 1} of ${ids.length}: ${result.message}` };
    result = moveOn(game, pastLines);
  }
  return result;
}

function report(game: Game, transcript: readonly string[], result: Result): object {
  const { status, passage, choices, actions, ending, fight, systems } = game.view();
  return {
    ...result,
    status: status === "playing" || status === "ended" ? status : "stuck",
    passage: passage?.id ?? null,
    transcript,
    choices,
    actions,
    ending,
    ...(fight && { fight }),
    ...(game.campaign && { campaign: game.campaign }),
    ...(Object.keys(systems).length > 0 && { systems }),
    state: game.stateData(),
    hash: game.hash(),
  };
}

export async function run(path: string | undefined, options: Options): Promise<number> {
  const opened = await open(path, options);
  const program = programOf(opened, path, options);
  if (!program) return REFUSED;
  const { json, choices, lang, save, record } = options;
  if (lang !== undefined && !translationsFor(program.locales, lang)) {
    printError(`warning: there is no translation into ${quote(lang)}, so the book is shown as it was written.`);
  }
  if (save !== undefined) checkReplaceable(save, "saved game");
  if (record !== undefined) checkReplaceable(record, "replay");
  const prompting = !json && choices === undefined;
  const seed = options.seed ?? program.seed ?? (prompting ? randomInt(RANDOM_SEEDS) : undefined);
  const game = begin(program, { ...options, lang: lang ?? opened.language }, seed);
  const keep = (): void => {
    // Where the game forbids saving, someone at the keyboard plays on from the last save that it allowed.
    if (save !== undefined && (!prompting || placeOf(game.state).saveAllowed)) must(saveToFile(game, save));
    if (record !== undefined) must(recordToFile(game, record));
  };

  const screen = json ? undefined : await import("./play/screen.ts");
  const transcript: string[] = [];
  const show = screen?.drawEvent ?? ((event: Event): void => void transcript.push(...textsOf(event)));
  const resumed = options.load !== undefined || options.replay !== undefined;
  if (screen) print(colours.bold(safe(game.title)) + colours.dim(resumed ? "" : safe(`  (seed ${seed ?? 0})`)));
  game.view().page.forEach(show);
  game.subscribe(({ events }) => {
    events.forEach(show);
    for (const line of events.flatMap((event) => logOf(event) ?? [])) printError(line);
  });
  const result = takeAll(game, choices ?? [], !prompting, (id) => screen && print(colours.dim(safe(`\n> ${id}`))));
  if (result.ok) keep();
  if (json) printJson(report(game, transcript, result));
  if (!result.ok) return refused(result, false);
  if (prompting) await (await import("./play/prompt.ts")).prompt(game, keep);
  else screen?.drawOffer(game, game.view());
  return DONE;
}
