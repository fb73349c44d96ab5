import { classes, html } from "../view.js";
import { Lives } from "./fight.js";
import { Rows } from "./sides.js";

export const facts = ({ options }) => [options.ring === "any" && "Any ring"];

// A side that has a rank is out, or its leg is over, so its number no longer counts.
export function onBoard(state) {
  const owned = state.sides.flatMap(({ detail: { number }, rank }, index) =>
    number && !rank ? [[number, index]] : [],
  );
  return { owners: Object.fromEntries(owned) };
}

export function Panel({ state }) {
  const lead = ({ detail: { number, killer } }) =>
    html`<p class=${classes("badge", { "is-unarmed": !killer })}>
      <b>${number || "?"}</b><small>${killer && "Killer"}</small>
    </p>`;
  const under = ({ score }) => html`<${Lives} count=${score} of=${state.options.lives} />`;
  return html`<${Rows} state=${state} lead=${lead} under=${under} />`;
}
