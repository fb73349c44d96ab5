import { html } from "../view.js";
import { Meter, Rows } from "./sides.js";

export const facts = ({ options }) => [`Exactly ${options.goal}`];

export function Panel({ state }) {
  const under = ({ score }) => html`<${Meter} value=${score} of=${state.options.goal} />`;
  return html`<${Rows} state=${state} under=${under} />`;
}
