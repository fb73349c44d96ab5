// Building a medley: its legs in order, each with its own game's options.

import { html, useState } from "../view.js";
import { Field } from "./fields.js";
import { FieldProblem, Help } from "./help.js";
import { CHOICE, asLeg, captionOf, changesIn, legTitle, splitOptions } from "./options.js";
import { OrderButtons } from "./order-buttons.js";

function LegOptions({ game, leg, onChange, problemAt, medley }) {
  // The medley says how many legs there are, and who starts each.
  const isOwn = ([key]) => !["legs", "sets"].includes(key) && !(key in medley.options.properties);
  const field = ([key, schema]) =>
    html`<${Field}
      key=${key}
      name=${key}
      caption=${captionOf(game, key)}
      schema=${schema}
      value=${leg.options[key]}
      problem=${problemAt(key)}
      onChange=${(value) => onChange({ ...leg, options: { ...leg.options, [key]: value } })}
    />`;
  return splitOptions(game).flat().filter(isOwn).map(field);
}

export function MedleyLegs({ medley, schema, value, onChange, problemAt }) {
  const games = medley.legGames;
  const legs = (value ?? schema.default).map(asLeg);
  const [opened, setOpened] = useState(null);
  const reorder = (moved) => (setOpened(null), onChange(moved));
  const names = Object.keys(games);
  function add(event) {
    const game = event.target.value;
    // A game that comes again is most likely played as before.
    onChange([...legs, legs.find((leg) => leg.game === game) ?? asLeg(game)]);
    event.target.value = "";
  }
  function row(leg, index) {
    const [game, text] = [games[leg.game], `leg ${index + 1}`];
    const problemOf = (key) => problemAt(`leg ${index} ${key}`);
    const isRefused = game && Object.keys(game.options.properties).some(problemOf);
    const isOpen = opened === index || isRefused;
    const changes = game ? changesIn(games, leg).join(" · ") : "The winner of a cork decides";
    return html`<div class="player">
        <button
          type="button"
          class="leg"
          aria-label="Options of ${text}, ${legTitle(games, leg)}"
          aria-expanded=${Boolean(isOpen)}
          disabled=${!game}
          onClick=${() => setOpened(isOpen ? null : index)}
        >
          ${index + 1}. ${legTitle(games, leg)} ${game && html`<u>Options</u>`}
          <${Help} text=${changes} />
        </button>
        <${OrderButtons} items=${legs} index=${index} text=${text} onChange=${reorder} />
      </div>
      <${FieldProblem} problem=${problemAt(`leg ${index}`)} />
      ${
        isOpen &&
        html`<div class="leg-options" role="group" aria-label="Leg ${index + 1}">
          <${LegOptions}
            ...${{ game, leg }}
            medley=${medley}
            problemAt=${problemOf}
            onChange=${(changed) => (setOpened(index), onChange(legs.map((each) => (each === leg ? changed : each))))}
          />
        </div>`
      }`;
  }
  return html`<fieldset class="field medley-legs">
    <legend>Legs, in order</legend>
    ${legs.map(row)}
    <select aria-label="Add a leg" disabled=${legs.length >= schema.maxItems} onChange=${add}>
      <option value="">Add a leg…</option>
      <option value=${CHOICE}>Choice</option>
      ${names.map((name) => html`<option value=${name}>${games[name].title}</option>`)}
    </select>
    <${FieldProblem} problem=${problemAt("options.games")} />
  </fieldset>`;
}
