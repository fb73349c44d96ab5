// Who enters a new competition. Fixed pairs are the players two by two, in their order.

import { isSameName } from "../../remote/sides.js";
import { BotChoice, useKnownSides } from "../../remote/sides-form.js";
import { html } from "../../view.js";
import { pack } from "../layout.js";

const has = (players, name) => players.some((player) => isSameName(player.name, name));

export function EntrantsForm({ draft: { players, typed, pairing }, change, addTyped }) {
  const people = useKnownSides().flatMap((side) => side.filter(({ bot }) => !bot));
  const known = [...new Set(people.map(({ name }) => name))].sort((a, b) => a.localeCompare(b));
  const add = (player) => change({ players: [...players, player] });
  const remove = (isGone) => change({ players: players.filter((player) => !isGone(player)) });
  function addBot([bot]) {
    let name = bot.name;
    for (let n = 2; has(players, name); n++) name = `${bot.name} (${n})`;
    add({ ...bot, name });
  }
  // A name stays where it is once it is tapped, so that the next one does not move.
  const offer = (name) =>
    html`<button
      type="button"
      aria-label="Add ${name}"
      disabled=${has(players, name)}
      onClick=${() => add({ name })}
    >
      + <bdi>${name}</bdi>
    </button>`;
  function entered(side) {
    const text = side.map(({ name }) => name).join(" & ");
    return html`<button
      type="button"
      aria-label="Remove ${text}"
      onClick=${() => remove((player) => side.includes(player))}
    >
      <bdi>${text}</bdi> ✕
    </button>`;
  }
  return html`<fieldset class="field entries">
    <legend>Players: ${players.length}</legend>
    <div class="with-button">
      <textarea
        aria-label="Names"
        placeholder="A name, or a list"
        rows=${typed.includes("\n") ? 5 : 1}
        value=${typed}
        onInput=${({ target }) => change({ typed: target.value })}
        onKeyDown=${(event) => event.key === "Enter" && (event.preventDefault(), addTyped())}
      />
      <button type="button" onClick=${addTyped}>Add</button>
      <${BotChoice} people=${[]} onBot=${addBot} />
    </div>
    <div class="choices known">${known.map(offer)}</div>
    <div class="choices entered">${pack(players, pairing === "pairs" ? 2 : 1).map(entered)}</div>
  </fieldset>`;
}
