import { html } from "../view.js";
import { Figures, Rows } from "./sides.js";

const BULL = 25;
const RINGS = { double: "Doubles", triple: "Trebles" };

export const title = ({ options }) => options.only && `Practice on ${options.only}`;

export const facts = ({ options }) => [RINGS[options.ring]];

export function Panel({ state }) {
  const under = ({ detail: { needs, darts } }, index) => {
    const more = needs ? [["Needs", needs === BULL ? "Bull" : needs]] : [];
    if (state.drill) more.push(["Darts", darts]);
    return html`<${Figures} state=${state} index=${index} more=${more} />`;
  };
  return html`<${Rows} state=${state} under=${under} />`;
}
