import { Rows, html } from "../toolkit.js";

export function Panel({ state }) {
  const under = ({ score }) => html`<p class="tries">${score} tries</p>`;
  return html`<${Rows} state=${state} under=${under} />`;
}
