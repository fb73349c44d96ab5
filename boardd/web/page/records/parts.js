import { fetchJson } from "../access.js";
import { html, useEffect, useState } from "../view.js";
import { label, plainText } from "../words.js";

/** Asks the daemon, and shows the answer or why there is none. */
export function Fetched({ path, query = {}, show, waiting = "Loading" }) {
  const url = `api/${path}?${new URLSearchParams(query)}`;
  const [got, setGot] = useState({});
  useEffect(() => {
    let isWanted = true;
    fetchJson(url)
      .then(
        (answer) => ({ answer }),
        (error) => ({ error }),
      )
      .then((outcome) => isWanted && setGot({ url, ...outcome }));
    return () => (isWanted = false);
  }, [url]);
  if (got.url !== url) return html`<p class="waiting">${waiting}…</p>`;
  return got.error ? html`<p role="alert">${plainText(got.error.message)}</p>` : show(got.answer);
}

export function Table({ columns, rows }) {
  return html`<table>
    <thead>
      <tr>
        ${columns.map((key) => html`<th scope="col">${label(key)}</th>`)}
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

export const Card = ({ title, children }) =>
  html`<section class="card">
    <h2>${title}</h2>
    ${children}
  </section>`;
