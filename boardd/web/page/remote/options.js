// A game's options and presets, as New game shows them.

import { label } from "../words.js";
import { propertiesOf } from "./fields.js";

export const MEDLEY = "medley";
export const CHOICE = "choice";
// A schema lists what all games share first, and a game's own options matter more.
const SHARED = ["sets", "cork_decider", "cork_at_limit", "darts_in_hand", "round_limit"];

// These come after a game's own rules, and are worth a word only when they are turned on.
const WHO_STARTS = ["cork", "starts", "cork_decider", "cork_at_limit"];

const valueOf = (options, key, schema) =>
  options[key] === undefined ? schema.default : options[key];

const isSame = (one, other) => String(one ?? "") === String(other ?? "");

const presetKeys = ({ presets }) => new Set(Object.values(presets).flatMap(Object.keys));

export const captionOf = (game, key) => game.options.properties[key].title ?? label(key);

/** Returns the options that stand open, and the rest. All that a preset can change stand open. */
export function splitOptions(game) {
  const all = propertiesOf(game.options);
  const preset = [...presetKeys(game)];
  const rules = preset.filter((key) => !WHO_STARTS.includes(key));
  const open = [...new Set(["games", "legs", ...rules, "first", "cork", "starts", ...preset])];
  const main = open.flatMap((wanted) => all.filter(([key]) => key === wanted));
  const isShared = ([key]) => SHARED.includes(key);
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

/** A medley's leg may be given by its game's name alone. */
export const asLeg = (leg) => ({ options: {}, ...(leg.game ? leg : { game: leg }) });

/** X01 goes by the score that it starts from. */
export function legTitle(games, { game, options }) {
  if (game === "x01") return String(options.start ?? games.x01.options.properties.start.default);
  return games[game]?.title ?? label(game);
}

function areSameLegs(games, ones, others) {
  const isSameLeg = ({ game, options }, other) =>
    game === other.game &&
    !(games[game] && differences(games[game], options, other.options).length);
  return (
    ones.length === others.length && ones.every((one, n) => isSameLeg(asLeg(one), asLeg(others[n])))
  );
}

/** Returns the keys of the options in which two sets of them differ. */
export const differences = (game, one, other) =>
  propertiesOf(game.options)
    .filter(([key, schema]) => {
      const values = [one, other].map((options) => valueOf(options, key, schema));
      return !(isLegList(game, key) ? areSameLegs(game.legGames, ...values) : isSame(...values));
    })
    .map(([key]) => key);

export const isLegList = (game, key) => Boolean(game.legGames) && key === "games";

const phrase = (game, key, value) => `${captionOf(game, key)}: ${label(value) || "None"}`;

/** Returns a phrase for each option of a medley's leg that its title does not give away. */
export const changesIn = (games, { game, options }) =>
  differences(games[game], options, {})
    .filter((key) => !(game === "x01" && key === "start"))
    .map((key) => phrase(games[game], key, options[key]));

/** Returns a phrase for the legs, for each option that presets set, and for any other that is set. */
export function summaryOf(game, options) {
  const changed = differences(game, options, {});
  const isTold = (key, value) =>
    changed.includes(key) ||
    key === "legs" ||
    isLegList(game, key) ||
    (presetKeys(game).has(key) && value !== null && !WHO_STARTS.includes(key));
  return splitOptions(game)
    .flat()
    .map(([key, schema]) => [key, valueOf(options, key, schema)])
    .filter(([key, value]) => isTold(key, value))
    .map(([key, value]) =>
      isLegList(game, key)
        ? value.map((leg) => legTitle(game.legGames, asLeg(leg))).join(", ")
        : phrase(game, key, value),
    );
}
