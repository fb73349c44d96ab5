// The list of who plays, in throwing order.

import { fetchJson } from "../access.js";
import { html, useEffect, useState } from "../view.js";
import { FieldProblem } from "./help.js";
import { OrderButtons } from "./order-buttons.js";
import { SIDES_KEPT, botSide, nameOf, readSide, recentSides, without } from "./sides.js";

const HIGHEST_RATING = 18;

const textOf = (players) => nameOf(players) + (players[0].board ? ` @ ${players[0].board}` : "");

/** Returns the players of the records, once they have come. */
export function useRecordedPlayers() {
  const [players, setPlayers] = useState([]);
  useEffect(() => {
    fetchJson("api/players").then(setPlayers, () => {});
  }, []);
  return players;
}

/** Returns the sides that this phone has started games with, and then those of the records. */
export function useKnownSides() {
  const recorded = useRecordedPlayers().map(({ name }) => [{ name }]);
  return [...recentSides(), ...without(recorded, recentSides())];
}

function Row({ sides, index, change }) {
  const text = textOf(sides[index].players);
  const onChange = (moved) => change({ sides: moved });
  return html`<div class="player side-${index}">
    <b>${text}</b> <${OrderButtons} items=${sides} ...${{ index, text, onChange }} />
  </div>`;
}

/** `onBot` is given the side of a bot that has a rating, or is as good as one of the `people`. */
export function BotChoice({ people, onBot }) {
  function choose(event) {
    onBot(botSide(event.target.value));
    event.target.value = "";
  }
  return html`<select aria-label="Add a bot" onChange=${choose}>
    <option value="">Bot…</option>
    ${people.map((name) => html`<option value=${name}>As good as ${name}</option>`)}
    ${Array.from({ length: HIGHEST_RATING }, (_, n) => html`<option value=${n + 1}>Rating ${n + 1}</option>`)}
  </select>`;
}

export function SidesForm({ draft: { sides, typed }, change, problemAt }) {
  const playing = sides.map(({ players }) => players);
  // A venue has more players than fit, so those whose names are being typed come first.
  const begun = typed.trim().toLowerCase();
  const isBegun = (side) => begun && textOf(side).toLowerCase().startsWith(begun);
  const known = without(useKnownSides(), playing);
  const offered = [...new Set([...known.filter(isBegun), ...known])].slice(0, SIDES_KEPT);
  const add = (players, more) =>
    players.length && change({ sides: [...sides, { players }], ...more });
  const addTyped = () => add(readSide(typed), { typed: "" });
  const addBot = (bot) => without([bot], playing).length && add(bot);
  const people = playing.flat().flatMap(({ name, bot }) => (bot ? [] : [name]));
  return html`<fieldset class="field">
    <legend>Players, in throwing order</legend>
    ${sides.map(
      (_, index) =>
        html`<${Row} sides=${sides} index=${index} change=${change} />
          <${FieldProblem} problem=${problemAt(`side ${index}`)} />`,
    )}
    <div class="with-button">
      <input
        aria-label="Name"
        placeholder="Name, or Ann + Cy"
        autocomplete="off"
        enterkeyhint="next"
        value=${typed}
        onInput=${(event) => change({ typed: event.target.value })}
        onKeyDown=${(event) => event.key === "Enter" && (event.preventDefault(), addTyped())}
      />
      <button type="button" onClick=${addTyped}>Add</button>
      <${BotChoice} people=${people} onBot=${addBot} />
    </div>
    <${FieldProblem} problem=${problemAt("players")} />
    <div class="choices offered">
      ${offered.map(
        (side) =>
          html`<button
            type="button"
            aria-label="Add ${textOf(side)}"
            onClick=${() => add(side, isBegun(side) && { typed: "" })}
          >
            + ${textOf(side)}
          </button>`,
      )}
    </div>
  </fieldset>`;
}
