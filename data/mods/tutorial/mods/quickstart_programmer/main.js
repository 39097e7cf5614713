"use strict";
var __defProp = Object.defineProperty;
var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
var __getOwnPropNames = Object.getOwnPropertyNames;
var __hasOwnProp = Object.prototype.hasOwnProperty;
var __export = (target, all) => {
  for (var name in all)
    __defProp(target, name, { get: all[name], enumerable: true });
};
var __copyProps = (to, from, except, desc) => {
  if (from && typeof from === "object" || typeof from === "function") {
    for (let key of __getOwnPropNames(from))
      if (!__hasOwnProp.call(to, key) && key !== except)
        __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
  }
  return to;
};
var __toCommonJS = (mod) => __copyProps(__defProp({}, "__esModule", { value: true }), mod);

// src/main.ts
var main_exports = {};
__export(main_exports, {
  default: () => setup
});
module.exports = __toCommonJS(main_exports);
function setup(mod) {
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
