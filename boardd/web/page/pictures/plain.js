import { namesIn } from "../state.js";
import { html } from "../view.js";
import { labelExcept } from "../words.js";
import { Figures, Notes, Rows } from "./sides.js";

const said = (detail, state) =>
  Object.entries(detail)
    .map((entry) => entry.map((part) => labelExcept(namesIn(state), part)))
    .filter(([, text]) => text);

export function Panel({ state }) {
  const notes = said(state.detail, state).map((pair) => pair.join(": "));
  const under = (side, index) =>
    html`<${Figures} state=${state} index=${index} more=${said(side.detail, state)} />`;
  return html`<${Rows} state=${state} under=${under} /> <${Notes} of=${notes} />`;
}
