import { html } from "../view.js";
import { label } from "../words.js";
import { Figures, Rows } from "./sides.js";

const said = (detail) =>
  Object.entries(detail)
    .map(([key, value]) => [key, label(value)])
    .filter(([, text]) => text);

export function Panel({ state }) {
  const notes = said(state.detail).map(([key, text]) => `${label(key)}: ${text}`);
  const under = (side, index) =>
    html`<${Figures} state=${state} index=${index} more=${said(side.detail)} />`;
  return html`<${Rows} state=${state} under=${under} />
    ${notes.length > 0 && html`<p class="note">${notes.join(" · ")}</p>`}`;
}
