// A test play: from any passage of any module, with the whole state on show.
import type { Loaded } from "../adventure/load.ts";
import type { Program } from "../adventure/program.ts";
import { percent } from "../analysis/wording.ts";
import { formatDiagnostic } from "../kernel/diagnostics.ts";
import type { Event } from "../kernel/events.ts";
import type { Result } from "../kernel/fault.ts";
import { entries } from "../kernel/value.ts";
import { Game } from "../play/game.ts";
import { explainRoll } from "../rules/explain.ts";

/** As typed. An empty one means the book's own. */
export interface TrialOptions {
  readonly passage: string;
  readonly ruleset: string;
  readonly seed: string;
}

interface Line {
  readonly style: "title" | "text" | "roll" | "note" | "ending" | "problem";
  readonly text: string;
}

interface Move {
  readonly type: "choose" | "act" | "start" | "undo";
  readonly id: string;
  readonly text: string;
  readonly open: boolean;
}

export interface TrialView {
  readonly lines: readonly Line[];
  readonly moves: readonly Move[];
  readonly state: readonly (readonly [name: string, value: string])[];
  readonly passage: string;
  readonly canUndo: boolean;
}

const MOST_ERRORS = 5;

function linesOf(event: Event): Line[] {
  switch (event.type) {
    case "passage":
      return [
        { style: "title", text: event.passage.title || event.passage.id },
        { style: "text", text: event.passage.text },
      ];
    case "roll":
      return [{ style: "roll", text: explainRoll(event.roll) }];
    case "ending":
      return [{ style: "ending", text: `Ending ${event.ending.id} (${event.ending.kind})` }];
    case "foe":
      return [{ style: "note", text: event.name }];
    case "cue":
      return [];
    default:
      return [{ style: event.type, text: event.text }];
  }
}

/** A campaign begins at the module being tried, whatever that requires. An author may go back where players may not. */
function forTrying(program: Program, chapter: number): Program {
  const modules = program.modules.map((module, index) => ({
    ...module,
    book: { ...module.book, undo: true },
    requires: index === chapter ? undefined : module.requires,
  }));
  const { campaign } = program;
  return {
    ...program,
    modules,
    campaign: campaign && { ...campaign, undo: true, start: modules[chapter]?.id ?? campaign.start },
  };
}

export class Trial {
  private game: Game | undefined;
  private problems: string[] = [];

  constructor(
    loaded: Loaded,
    private readonly chapter: number,
    readonly options: TrialOptions,
  ) {
    this.reload(loaded);
  }

  /** Goes on from the same place in the edited book. While that has errors, play goes on in the old one. */
  reload({ program, diagnostics, kind }: Loaded): void {
    if (!program) {
      const errors = diagnostics.filter(({ severity }) => severity === "error");
      this.problems =
        errors.length > 0 ? errors.slice(0, MOST_ERRORS).map(formatDiagnostic) : [`A ${kind} cannot be played.`];
      return;
    }
    const { passage, seed } = this.options;
    const game = new Game(forTrying(program, this.chapter), {
      passage: passage.trim() || undefined,
      seed: seed.trim() || undefined,
    });
    if (this.note(this.game ? game.load(this.game.save()) : game.start())) this.game = game;
  }

  move(type: Move["type"], id: string): void {
    if (this.game) this.note(this.game[type](id));
  }

  view(): TrialView {
    const { game } = this;
    const problems = this.problems.map((text): Line => ({ style: "problem", text }));
    if (!game) return { lines: problems, moves: [], state: [], passage: "", canUndo: false };
    const { page, choices, actions, sheet, fight, status, canUndo } = game.view();
    const moves = [...choices, ...actions].map(({ id, text, available, reason }, index): Move => {
      const type = index < choices.length ? "choose" : "act";
      const odds = available && type === "choose" ? game.odds(id) : undefined;
      const aside = odds ? percent(odds.success) : reason;
      return { type, id, text: `${text || id}${aside ? ` (${aside})` : ""}`, open: available };
    });
    if (status === "between") moves.push({ type: "start", id: "", text: "Go on to the next module", open: true });
    if (status === "stuck") problems.push({ style: "problem", text: "The player is stuck: every choice is closed." });
    const cues = [...new Set(page.flatMap((event) => (event.type === "cue" ? event.id : [])))];
    const cued: Line[] = cues.length > 0 ? [{ style: "note", text: `Cues: ${cues.join(", ")}` }] : [];
    const row = (name: string, value: unknown, most?: number) =>
      [name, `${value}${most === undefined ? "" : ` / ${most}`}`] as const;
    return {
      lines: [...problems, ...page.flatMap(linesOf), ...cued],
      moves,
      state: [
        ...(fight ? [row(fight.name, fight.health, fight.maxHealth)] : []),
        ...sheet.stats.map(({ key, value, max }) => row(key, value, max)),
        ...[...entries(game.state.vars), ...entries(game.state.flags)].map(([key, value]) => row(key, value)),
      ],
      passage: game.state.passage,
      canUndo,
    };
  }

  private note(result: Result): boolean {
    this.problems = result.ok ? [] : [result.message];
    return result.ok;
  }
}
