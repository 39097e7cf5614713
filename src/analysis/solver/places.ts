// All of a stored state but its values: where in the story it stands, and which values matter there.
import type { Campaign } from "../../adventure/campaign.ts";
import type { Module } from "../../adventure/module.ts";
import { currentStage, type LongTerm } from "../../adventure/store.ts";
import type { Fault, RefusalCode } from "../../kernel/fault.ts";
import { canonicalJson } from "../../kernel/hash.ts";
import type { Ending, Frame } from "../../kernel/state.ts";
import type { Session } from "../../play/session.ts";
import type { Route } from "../../rules/route.ts";
import type { Cell } from "./cells.ts";
import type { Liveness } from "./liveness.ts";

/** The places with one stack of subroutines. */
class Level {
  /** By passage. */
  readonly stops = new Map<string, Stop[]>();
  private readonly deeper = [new Map<string, Level>(), new Map<string, Level>()] as const;

  within({ passage, enter }: Frame): Level {
    const levels = this.deeper[enter ? 1 : 0];
    if (!levels.has(passage)) levels.set(passage, new Level());
    return levels.get(passage) as Level;
  }
}

/** A module as it is played with the rest of the roster standing by. */
interface Setting {
  readonly id: number;
  readonly module: Module | undefined;
  readonly longTerm: LongTerm | undefined;
  readonly top: Level;
}

/** A place from which play goes on. `start` is before the first passage, and `paused` between two rolls. */
export interface Stop {
  readonly kind: "start" | "waiting" | "paused";
  readonly id: number;
  readonly setting: Setting;
  readonly passage: string;
  readonly fight: number | null;
  readonly stack: readonly Frame[];
  readonly route: Route | undefined;
  readonly cells: readonly Cell[];
  readonly lastRoll: boolean;
}

/** `blocked` is a campaign whose next module will not start, and `unknown` all that could not be tried. */
export type End =
  | { readonly kind: "ending"; readonly ending: Ending }
  | {
      readonly kind: "fault" | "blocked";
      readonly code: RefusalCode;
      readonly message: string;
      readonly module: string | undefined;
      readonly passage: string;
    }
  | { readonly kind: "unknown" };

export type Place = Stop | (End & { readonly id: number });

const NO_FRAMES: readonly Frame[] = [];

const sameRoute = (a: Route | undefined, b: Route | undefined): boolean =>
  a === b || (a !== undefined && b !== undefined && a.goto === b.goto && a.call === b.call && a.return === b.return);

/** Leaves out what the end of the module will overwrite, and the records that nothing reads. */
function essential(campaign: Campaign, store: LongTerm): LongTerm {
  const playing = currentStage(campaign, store)?.protagonist;
  return {
    ...store,
    progress: { currentModule: store.progress.currentModule, completedModules: [], moduleHistory: [] },
    campaignVars: campaign.vars,
    campaignFlags: campaign.flags,
    systems: undefined,
    roster: store.roster.map(({ slot, character }, index) =>
      slot === playing
        ? (campaign.roster[index] as LongTerm["roster"][0])
        : { slot, character: { ...character, history: [] } },
    ),
  };
}

export class Places {
  readonly all: Place[] = [];
  readonly start: Stop;
  private readonly ends = new Map<string, Place>();
  private readonly settings = new Map<string, Setting>();
  private readonly layouts = new Map<string, readonly Cell[]>();
  private readonly foeCells: readonly Cell[];

  constructor(
    private readonly session: Session,
    private readonly liveness: Liveness,
  ) {
    const setting = { id: -1, module: undefined, longTerm: session.longTerm, top: new Level() };
    const nowhere = { passage: "", fight: null, stack: NO_FRAMES, route: undefined, cells: [], lastRoll: false };
    this.start = { kind: "start", id: 0, setting, ...nowhere };
    this.all.push(this.start);
    this.foeCells = liveness.cells.all.filter(({ table, matters }) => table === "foe" && matters);
  }

  /** Where the session stands, having come from `from`. */
  stop(from: Stop, kind: "waiting" | "paused", route: Route | undefined): Stop {
    const { session } = this;
    const { passage, fight, stack } = session.state;
    const same = from.setting.module === session.module && from.setting.longTerm === session.longTerm;
    const setting = same ? from.setting : this.setting();
    let level = setting.top;
    for (let depth = 0; depth < stack.length; depth++) level = level.within(stack[depth] as Frame);
    let stops = level.stops.get(passage);
    if (stops === undefined) {
      stops = [];
      level.stops.set(passage, stops);
    }
    for (let index = 0; index < stops.length; index++) {
      const stop = stops[index] as Stop;
      if (stop.fight === fight && stop.kind === kind && sameRoute(stop.route, route)) return stop;
    }
    return stops[stops.push(this.make(kind, setting, route)) - 1] as Stop;
  }

  ending(ending: Ending): Place {
    return this.end(`=${ending.id}`, { kind: "ending", ending });
  }

  failure(kind: "fault" | "blocked", { code, message }: Fault, module: string | undefined, passage: string): Place {
    return this.end(JSON.stringify([kind, message, module, passage]), { kind, code, message, module, passage });
  }

  unknown(): Place {
    return this.end("?", { kind: "unknown" });
  }

  private end(name: string, end: End): Place {
    let place = this.ends.get(name);
    if (place === undefined) {
      place = { ...end, id: this.all.length };
      this.all.push(place);
      this.ends.set(name, place);
    }
    return place;
  }

  private setting(): Setting {
    const { program, module } = this.session;
    const longTerm = program.campaign && essential(program.campaign, this.session.longTerm as LongTerm);
    const name = longTerm ? canonicalJson([longTerm.progress.currentModule, longTerm.roster]) : "";
    const setting = this.settings.get(name) ?? { id: this.settings.size, module, longTerm, top: new Level() };
    this.settings.set(name, setting);
    return setting;
  }

  private make(kind: "waiting" | "paused", setting: Setting, route: Route | undefined): Stop {
    const { passage, fight, stack } = this.session.state;
    const { always, at, cells } = this.liveness;
    const module = setting.module as Module;
    const name = JSON.stringify([module.id, passage, fight === null, stack, route]);
    let live = this.layouts.get(name);
    if (live === undefined) {
      const lists = [
        route?.goto === undefined ? at(module, passage, fight === null ? "wait" : "fight") : [],
        ...[route?.goto, route?.call].map((id) => (id === undefined ? [] : at(module, id, "enter"))),
        ...stack.map((frame) => at(module, frame.passage, frame.enter ? "enter" : "wait")),
        fight === null ? [] : this.foeCells,
      ];
      live = [...new Set([...always, ...lists.flat()])];
      this.layouts.set(name, live);
    }
    const lastRoll = live.includes(cells.lastRoll);
    const kept = lastRoll ? live.filter((cell) => cell !== cells.lastRoll) : live;
    const stop = { kind, id: this.all.length, setting, passage, fight, stack, route, cells: kept, lastRoll };
    this.all.push(stop);
    return stop;
  }
}
