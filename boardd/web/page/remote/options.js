// A game's options and presets, as New game shows them.

import { label } from "../words.js";
import { propertiesOf } from "./fields.js";

const valueOf = (options, key, schema) =>
  options[key] === undefined ? schema.default : options[key];

const isSame = (one, other) => String(one ?? "") === String(other ?? "");

const presetKeys = ({ presets }) => new Set(Object.values(presets).flatMap(Object.keys));

export const captionOf = (game, key) => game.options.properties[key].title ?? label(key);

/** Returns the options that stand open, and the rest. All that a preset can change stand open. */
export function splitOptions(game) {
  const all = propertiesOf(game.options);
  const open = [...new Set(["legs", ...presetKeys(game), "first"])];
  const main = open.flatMap((wanted) => all.filter(([key]) => key === wanted));
  // A schema lists what all games share first, and a game's own options matter more.
  const isShared = ([key]) => ["sets", "darts_in_hand", "round_limit"].includes(key);
  const rest = all.filter((option) => !main.includes(option));
  return [main, [...rest.filter((option) => !isShared(option)), ...rest.filter(isShared)]];
}

/** Returns the options with a preset's in place of any other preset's. */
export function withPreset(game, options, preset) {
  // A number of legs that was typed stays, but one that came with a preset goes with it.
  const gaveLegs = (each) =>
    each.legs && Object.keys(each).every((key) => options[key] === each[key]);
  const areLegsTyped = !Object.values(game.presets).some(gaveLegs);
  const stays = ([key]) => (key === "legs" ? areLegsTyped : !presetKeys(game).has(key));
  const kept = Object.entries(options).filter(stays);
  return { ...Object.fromEntries(kept), ...preset };
}

/** Returns the keys of the options in which two sets of them differ. */
export const differences = (game, one, other) =>
  propertiesOf(game.options)
    .filter(([key, schema]) => !isSame(valueOf(one, key, schema), valueOf(other, key, schema)))
    .map(([key]) => key);

/** Returns a phrase for `legs`, for each option that presets set, and for any other that is set. */
export function summaryOf(game, options) {
  const changed = differences(game, options, {});
  const isTold = (key, value) =>
    changed.includes(key) || key === "legs" || (presetKeys(game).has(key) && value !== null);
  return splitOptions(game)
    .flat()
    .map(([key, schema]) => [key, valueOf(options, key, schema)])
    .filter(([key, value]) => isTold(key, value))
    .map(([key, value]) => `${captionOf(game, key)}: ${label(value) || "None"}`);
}
