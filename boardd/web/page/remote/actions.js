// The buttons of a game's actions. Each has a place of its own, which is kept while it is illegal.

import { Fit } from "../fit.js";
import { withPicture } from "../pictures/index.js";
import { html } from "../view.js";
import { label, plainText } from "../words.js";

function ActionButton({ action: { name, help, text = label(name) }, onClick }) {
  const line = plainText(help);
  return html`<button aria-label=${text} aria-description=${line} onClick=${onClick}>
    <${Fit} text=${text + line}><b>${text}</b> <small class="help">${line}</small><//>
  </button>`;
}

/** An action for which the picture has no place follows those that it has. */
export const Actions = withPicture(({ state, picture, actions, onAction }) => {
  const places = picture.actionPlaces(state) ?? [];
  const placed = places.map((names) => actions.find(({ name }) => names.includes(name)));
  const cells = [...placed, ...actions.filter((action) => !placed.includes(action))];
  const note = picture.actionNote(state);
  return html`<div class="actions" role="group" aria-label="Actions">
    ${cells.map((action) =>
      action
        ? html`<${ActionButton} action=${action} onClick=${() => onAction(action)} />`
        : html`<span />`,
    )}
    ${note && html`<${Fit} class="action-note" text=${note} />`}
  </div>`;
});
