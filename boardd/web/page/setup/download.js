// A button that saves one of the daemon's files. A plain link could not carry the token.

import { fetchFile } from "../access.js";
import { html, useState } from "../view.js";
import { Problem, problemOf } from "./parts.js";

// A browser may ask where to save the file before it reads it.
const KEPT_MS = 5 * 60 * 1000;

async function download(path) {
  const response = await fetchFile(path);
  const [, name] = response.headers.get("Content-Disposition").match(/filename="(.*)"/);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  return name;
}

/** `next` says what to do with the file. */
export function Download({ path, next, children }) {
  const [{ isBusy, name, problem }, setOutcome] = useState({});
  function start() {
    setOutcome({ isBusy: true });
    download(path).then(
      (name) => setOutcome({ name }),
      (error) => setOutcome({ problem: problemOf(error) }),
    );
  }
  return html`<button class="main" disabled=${isBusy} onClick=${start}>
      ${isBusy ? "Getting it ready…" : children}
    </button>
    <${Problem} problem=${problem} />
    ${name && html`<p class="is-well" role="status">Look for ${name} in your downloads. ${next}</p>`}`;
}
