// A solver with no tricks, to hold the real one against: whole states, single die faces and plain value iteration.
import { canonicalJson, sha256 } from "../../src/kernel/hash.ts";
import { emptyState, NUMBER_TABLES, ringLast } from "../../src/kernel/state.ts";
import { Session } from "../../src/play/session.ts";

const TABLES = [...NUMBER_TABLES, "flags"];
/** The generated books compare visits with 1 and 2 only. */
const MOST_VISITS = 2;
const HASH = sha256("");

function snapshot({ state, module, longTerm }) {
  const { passage, stack, fight, ending } = state;
  const tables = Object.fromEntries(TABLES.map((table) => [table, { ...state[table] }]));
  for (const id in tables.visits) tables.visits[id] &&= Math.min(MOST_VISITS, tables.visits[id]);
  const { band, crit } = ringLast(state.rolls) ?? {};
  return { tables, passage, stack, fight, ending, roll: band && { band, crit }, module: module.id, longTerm };
}

function sessionAt(program, saved, dice) {
  const session = new Session(program, { seed: 0, language: "", dice, sha256: () => HASH });
  if (!saved) return session;
  const { tables, passage, stack, fight, roll, module, longTerm } = saved;
  session.state = Object.assign(emptyState(session.state.dice, [], roll ? [roll] : []), { passage, stack, fight });
  for (const table of TABLES) Object.assign(session.state[table], tables[table]);
  Object.assign(session, { longTerm, module: program.modules.find(({ id }) => id === module) });
  session.refresh();
  return session;
}

/** Every way that `run` can go, with its chance. */
function outcomes(program, saved, run, faces = [], chance = 1) {
  let used = 0;
  let wanted = 0;
  const roll = (sides) => {
    if (used === faces.length) wanted ||= sides;
    return faces[used++] ?? 1;
  };
  const session = sessionAt(program, saved, { roll });
  run(session);
  while (session.status === "between") session.start();
  if (wanted === 0) return [[snapshot(session), chance]];
  return Array.from({ length: wanted }, (_, face) =>
    outcomes(program, saved, run, [...faces, face + 1], chance / wanted),
  ).flat();
}

/** Nothing if there are more than `most` states. */
export function reference(program, most) {
  const states = [{}];
  const numbers = new Map();
  const move = (saved, run) =>
    outcomes(program, saved, run).map(([next, chance]) => {
      const name = next.ending ? next.ending.id : canonicalJson(next);
      if (!numbers.has(name)) numbers.set(name, states.push({ saved: next, ending: next.ending?.id }) - 1);
      return [numbers.get(name), chance];
    });
  for (const state of states) {
    if (states.length > most) return undefined;
    const { saved } = state;
    const here = saved && !state.ending ? sessionAt(program, saved) : undefined;
    state.choices = saved
      ? (here?.offered().open ?? []).map(({ id }) => move(saved, (it) => it.choose(it.offered(), id)))
      : [move(saved, (it) => it.start())];
    state.moves = [
      ...state.choices,
      ...(here?.actions().open ?? []).map(({ id }) => move(saved, (it) => it.perform(it.actions().steps[id]))),
    ];
  }
  const worth = (isGoal, combine) => {
    const values = states.map((state) => Number(isGoal(state)));
    const expected = (edges) => edges.reduce((sum, [next, chance]) => sum + chance * values[next], 0);
    for (let change = 1; change > 1e-14; ) {
      change = 0;
      for (let at = states.length - 1; at >= 0; at--) {
        const value = states[at].ending ? values[at] : combine(states[at], expected);
        change = Math.max(change, value - values[at]);
        values[at] = value;
      }
    }
    return values;
  };
  const random = ({ choices }, expected) => choices.reduce((sum, edges) => sum + expected(edges) / choices.length, 0);
  const best = ({ moves }, expected) => Math.max(0, ...moves.map(expected));
  const alive = worth(({ ending }) => ending !== undefined, best);
  const doomed = states.filter((_, at) => alive[at] === 0);
  return {
    chances: (id) => [random, best].map((combine) => worth(({ ending }) => ending === id, combine)[0]),
    doomed: new Set(doomed.map(({ saved }) => saved?.passage)),
    stuck: new Set(doomed.flatMap(({ saved, choices }) => (choices.length === 0 ? saved.passage : []))),
  };
}
