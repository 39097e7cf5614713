// What one call from GDScript into JavaScript costs, the GDScript loop and the JavaScript method included.
import { runHeadless } from "../tools/godot.ts";
import { setUp } from "../tools/setup.ts";
import type { Row } from "./row.ts";

const CALLS = {
  nothing: "A call with no argument and no result",
  choices: "Returning a frozen array that has crossed before",
  choose: "Taking a short string, and returning a frozen object that has crossed before",
  instance: "Returning a class instance, whose handle is then freed",
  fresh: "Returning a new object of two properties",
  freshFrozen: "The same, frozen",
};

export default async function bridge(): Promise<Row[]> {
  const output = await runHeadless((await setUp()).player, ["--script", "bench/godot/bridge.gd"], { seconds: 600 });
  return Object.entries(CALLS).map(([call, measure]) => ({
    measure,
    value: Number(new RegExp(`^RESULT ${call} (.*)`, "m").exec(output)?.[1]),
    unit: "µs",
  }));
}
