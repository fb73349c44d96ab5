import { html } from "./view.js";

/** A button that shows whether it is chosen, and submits no form. */
export const Choice = ({ isChosen, children, ...attributes }) =>
  html`<button type="button" aria-pressed=${isChosen} ...${attributes}>${children}</button>`;
