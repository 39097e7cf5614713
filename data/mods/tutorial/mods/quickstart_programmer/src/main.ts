import type { ModApi } from "if-engine";

export default function setup(mod: ModApi<{ best: number }>): void {
  mod.settings([{ key: "arm", name: "stones/arm", type: "Slider", min: 2, max: 12, step: 1, defaultValue: 6 }]);
  mod.slot({ version: 1, initial: { best: 0 }, required: false });

  mod.action("stones.skim", (game) => {
    const skips = game.roll(Number(game.setting("arm")));
    game.set("skips", skips);
    if (skips <= game.data().best) return;
    game.store({ best: skips });
    game.run("notify", { text: game.text("stones/record") });
  });

  mod.condition("stones.best", (game) => game.data().best);
  mod.on("new_game_started", (game) => game.log("The stones are ready."));
}
