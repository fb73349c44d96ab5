// Lets the owner give a rating to somebody who has not earned one.

import { fetchJson, goTo } from "../access.js";
import { html, useState } from "../view.js";
import { capital, plainText } from "../words.js";
import { Card } from "./parts.js";

/** Without a `player`, it asks for a name, which may be new. */
export function GivenRating({ player, term, onSaved = (name) => goTo({ player: name }) }) {
  const [name, setName] = useState(player?.name ?? "");
  const [typed, setTyped] = useState(player?.given_rating ?? "");
  const [problem, setProblem] = useState("");
  const save = (rating) =>
    fetchJson("api/player", { type: "rate", name, rating }).then(
      () => onSaved(name.trim()),
      (error) => setProblem(capital(plainText(error.message))),
    );
  return html`<${Card} title="Give a rating">
    <p>${term.help}</p>
    ${
      !player &&
      html`<input
        aria-label="Player's name"
        placeholder="Player's name"
        onInput=${(event) => setName(event.target.value)}
      />`
    }
    <input
      aria-label=${term.label}
      placeholder="Rating from 1 to 18"
      inputmode="decimal"
      value=${typed}
      onInput=${(event) => setTyped(event.target.value)}
    />
    <div class="choices">
      <button disabled=${!name || !typed} onClick=${() => save(String(typed).replace(",", "."))}>
        Give rating
      </button>
      ${player?.given_rating && html`<button onClick=${() => save(null)}>Take it away</button>`}
    </div>
    <p role="alert">${problem}</p>
  <//>`;
}
