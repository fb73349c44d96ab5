import { html } from "../view.js";
import { label } from "../words.js";
import { Figures, Rows } from "./sides.js";

export const title = ({ options }) => String(options.start);

export const facts = ({ options }) => [
  ...["in", "out"].map((end) => options[end] !== "straight" && `${label(options[end])} ${end}`),
  options.freeze && "Freeze rule",
];

export function Panel({ state }) {
  const under = ({ detail, players }, index) => {
    const own = (detail.remaining || []).map((left, place) => [
      players[place],
      `${left}${detail.frozen[place] ? " frozen" : ""}`,
    ]);
    const more = [...own, ...(detail.opened ? [] : [["Needs", `${state.options.in} in`]])];
    return html`<${Figures} state=${state} index=${index} more=${more} />`;
  };
  return html`<${Rows} state=${state} under=${under} />`;
}
