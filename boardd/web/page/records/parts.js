import { fetchJson } from "../access.js";
import { html, useEffect, useState } from "../view.js";
import { capital, label, plainText } from "../words.js";

/**
 * Asks the daemon, and shows the answer or why there is none. With `keepsLast`, the last answer is
 * shown, as stale, while the next is fetched, so that the page does not jump.
 */
export function Fetched({ path, query = {}, ask = fetchJson, ...looks }) {
  const { show, waiting = "Loading", ifRefused, keepsLast } = looks;
  const url = `api/${path}?${new URLSearchParams(query)}`;
  const [got, setGot] = useState({});
  useEffect(() => {
    let isWanted = true;
    ask(url)
      .then(
        (answer) => ({ answer }),
        (error) => ({ error }),
      )
      .then((outcome) => isWanted && setGot({ url, ...outcome }));
    return () => (isWanted = false);
  }, [url]);
  if (got.url !== url && keepsLast && got.answer) return show(got.answer, true);
  if (got.url !== url) return html`<p class="waiting">${waiting}…</p>`;
  if (!got.error) return show(got.answer);
  return html`<p role="alert">${capital(plainText(got.error.message))}</p>
    ${ifRefused}`;
}

export function Table({ columns, rows, captionOf = label }) {
  return html`<table>
    <thead>
      <tr>
        ${columns.map((key) => html`<th scope="col">${captionOf(key)}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${rows.map(
        (row) =>
          html`<tr>
            ${columns.map((key) => html`<td>${row[key]}</td>`)}
          </tr>`,
      )}
    </tbody>
  </table>`;
}

export function Facts({ of, captionOf = label }) {
  return html`<dl>
    ${Object.entries(of).map(
      ([key, value]) =>
        html`<div>
          <dt>${captionOf(key)}</dt>
          <dd>${value}</dd>
        </div>`,
    )}
  </dl>`;
}

/** Returns what gives a figure's label, from a part of the daemon's glossary. */
export const labelsOf = (terms) => (key) => terms[key]?.label ?? label(key);

/** Says what each of these terms of the glossary means. */
export const Meanings = ({ of }) =>
  html`<ul class="meanings">
    ${of.filter(Boolean).map((term) => html`<li><b>${term.label}:</b> ${term.help}</li>`)}
  </ul>`;

export const Card = ({ title, children }) =>
  html`<section class="card">
    <h2>${title}</h2>
    ${children}
  </section>`;
