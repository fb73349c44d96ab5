// 121 and Random checkout. What is left matters most to a thrower, so it is the large number.

import { isLegOver } from "../state.js";
import { html } from "../view.js";
import { label } from "../words.js";
import { Figures, Rows } from "./sides.js";

export const hasNoRounds = true;

export const title = ({ options }) => (options.random ? "Random checkout" : "121");

export const facts = ({ options }) => [`${label(options.out)} out`];

export function Panel({ state }) {
  const isOver = isLegOver(state);
  const sides = state.sides.map((side) => ({
    ...side,
    stats: {},
    score: isOver ? side.score : side.detail.left,
  }));
  const shown = { ...state, sides };
  const { attempts } = state.options;
  const under = ({ detail }, index) => {
    const more = isOver
      ? [["Finished", `${detail.finishes} of ${attempts}`]]
      : [
          ["Target", detail.target],
          ["Attempt", `${detail.attempt} of ${attempts}`],
          ["Finished", detail.finishes],
        ];
    return html`<${Figures} state=${shown} index=${index} more=${more} />`;
  };
  return html`<${Rows} state=${shown} under=${under} />`;
}
