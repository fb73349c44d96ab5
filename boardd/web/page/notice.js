import { html } from "./view.js";

/** A whole screen that says one thing. */
export function Notice({ title, children }) {
  return html`<main class="notice">
    <h1>${title}</h1>
    ${children}
  </main>`;
}
