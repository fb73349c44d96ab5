// Puts into words how a past game went, or a leg of a medley.

import { html } from "../view.js";
import { figure, label, titleOf } from "../words.js";

const nameIn = (side, name) =>
  Object.keys(side.stats).find((player) => player.toLowerCase() === name.toLowerCase());

export const resultOf = ({ sides, winner }) =>
  sides
    .map(({ name, score, conceded }, index) => {
      const outcome = index === winner ? " (won)" : conceded ? " (conceded)" : "";
      return `${name} ${score === null ? "?" : figure(score)}${outcome}`;
    })
    .join(", ");

export const drillResultOf = ({ sides: [{ name }], drill }) =>
  `${name}: ${drill.figure.toLowerCase()} ${drill.result}`;

export function figuresOf({ sides }, name) {
  const side = sides.find((each) => nameIn(each, name));
  const prefix = (key) => (/^(ppd|ppr|mpr)(_80)?$/.test(key) ? "Game " : "");
  return Object.entries(side?.stats[nameIn(side, name)] ?? {})
    .map(([key, value]) => `${prefix(key)}${label(key)} ${value}`)
    .join(" · ");
}

/** A game of boardd 0.1.0 does not say until it has its record. */
export function ratedOrNot({ game, sides: all }, name) {
  if (!["x01", "cricket"].includes(game) || !("unrated" in all[0])) return "";
  const own = all.filter((side) => nameIn(side, name));
  const sides = own.length ? own : all;
  const [first] = sides.filter((side) => side.unrated);
  if (!first) return "Rated";
  const whose = sides.every((side) => side.unrated) ? "" : " for everybody";
  return `Not rated${whose}: ${first.unrated}`;
}

/** Returns each player's main average, or only that of the player named. */
const averagesOf = ({ sides }, name) =>
  sides.flatMap((side) =>
    Object.entries(side.stats)
      .filter(([player]) => !name || player === nameIn(side, name))
      .flatMap(([player, stats]) =>
        ["ppr", "mpr"]
          .filter((key) => key in stats)
          .map((key) => `${player} ${label(key)} ${stats[key]}`),
      ),
  );

export const Legs = ({ legs, games, name = "" }) =>
  legs.map(
    (leg) =>
      html`<span class="past-leg">
        <small>${titleOf(games, leg.game)}: ${resultOf(leg)}</small>
        <small
          >${[...averagesOf(leg, name), ratedOrNot(leg, name)].filter(Boolean).join(" · ")}</small
        >
      </span>`,
  );
