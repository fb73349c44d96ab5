// What the screens of the boards' set-up share.

import { fetchJson, goTo } from "../access.js";
import { html, useEffect, useState } from "../view.js";
import { capital, plainText } from "../words.js";

const UNREACHED = "The daemon does not answer. Check this phone's Wi-Fi, and try again.";

export const boardPath = (name, rest) => `api/setup/boards/${encodeURIComponent(name)}/${rest}`;

export const goToStep = (step, of = "") => goTo({ view: "setup", section: "boards", step, of });

export const play = (board) => goTo({ view: "", section: "", step: "", of: "", board });

export const sentence = (text) => capital(plainText(text)).replace(/([^.])$/, "$1.");

/** Returns a driver's summary without its advice for the command line. */
export const kindOf = (summary) => plainText(summary.replace(/ (`boardd |Its `map`).*/, ""));

/** Returns a failed request's words, and any field that they belong beside or commands on offer. */
export const problemOf = (error) => ({
  text: error instanceof TypeError ? UNREACHED : sentence(error.message),
  field: error.field,
  offers: error.offers,
});

/** Returns the answer to a request, which is made again every `everyMs` if that is given. */
export function useAnswer(path, everyMs) {
  const [got, setGot] = useState({});
  useEffect(() => {
    let timer;
    let isWanted = true;
    async function ask() {
      const outcome = await fetchJson(path).then(
        (answer) => ({ answer, problem: null }),
        (error) => ({ problem: problemOf(error) }),
      );
      if (!isWanted) return;
      setGot((earlier) => ({ ...earlier, ...outcome }));
      if (everyMs) timer = setTimeout(ask, everyMs);
    }
    ask();
    return () => ((isWanted = false), clearTimeout(timer));
  }, [path]);
  return got;
}

/** Returns a function that posts and resolves to any answer, its latest problem, and if it is busy. */
export function usePost() {
  const [problem, setProblem] = useState(null);
  const [isBusy, setBusy] = useState(false);
  async function post(path, body = {}) {
    setBusy(true);
    setProblem(null);
    const answer = await fetchJson(path, body).catch((error) => setProblem(problemOf(error)));
    setBusy(false);
    return answer;
  }
  return [post, problem, isBusy];
}

export const Problem = ({ problem }) =>
  problem && html`<p class="field-problem" role="alert">${problem.text}</p>`;

export const Waiting = ({ problem, children = "Loading" }) =>
  problem ? html`<${Problem} problem=${problem} />` : html`<p class="waiting">${children}…</p>`;

export const ToCopy = ({ label, text }) =>
  html`<input
    readonly
    aria-label=${label}
    value=${text}
    onClick=${({ target }) => target.select()}
  />`;

/** One step of a board's set-up, with the way back to the list of boards. */
export const Step = ({ title, onBack = () => goToStep(""), children }) =>
  html`<section class="step">
    <header>
      <button aria-label="Back" onClick=${onBack}>‹</button>
      <h2>${title}</h2>
    </header>
    ${children}
  </section>`;
