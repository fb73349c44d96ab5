// Choosing a game, its players and its options.

import { html, keep, recall, useState } from "../view.js";
import { Field, propertiesOf } from "./fields.js";

// The rest follow by name.
const FAVOURITES = ["x01", "cricket", "fight", "gg", "football", "popdarts"];
const NAMES_KEPT = 16;

const isSame = (a, b) => a.toLowerCase() === b.toLowerCase();

/** A side is typed as a name, or as a team's names with a + between them. */
function playersOf(side) {
  const names = side.split("+").map((name) => name.trim());
  return names.map((name) =>
    names.length > 1 ? { name, team: names.join(" & ").slice(0, 64) } : { name },
  );
}

function Sides({ sides, setSides, typed, setTyped }) {
  const others = recall("names", []).filter((name) => !sides.some((side) => isSame(side, name)));
  const add = (name) => (name.trim() && setSides([...sides, name.trim()]), setTyped(""));
  return html`<fieldset class="field">
    <legend>Players, in throwing order</legend>
    <div class="choices">
      ${sides.map(
        (name, index) =>
          html`<button
            type="button"
            class="player side-${index}"
            aria-label="Remove ${name}"
            onClick=${() => setSides(sides.filter((_, other) => other !== index))}
          >
            ${name} ✕
          </button>`,
      )}
      ${others.map(
        (name) =>
          html`<button type="button" aria-label="Add ${name}" onClick=${() => add(name)}>
            + ${name}
          </button>`,
      )}
    </div>
    <div class="with-button">
      <input
        aria-label="Name"
        placeholder="A name, or Ann + Cy for a team"
        autocomplete="off"
        enterkeyhint="next"
        value=${typed}
        onInput=${(event) => setTyped(event.target.value)}
        onKeyDown=${(event) => event.key === "Enter" && (event.preventDefault(), add(typed))}
      />
      <button type="button" onClick=${() => add(typed)}>Add</button>
    </div>
  </fieldset>`;
}

export function NewGame({ games, state, send, confirms, setConfirms }) {
  const names = [...new Set([...FAVOURITES, ...Object.keys(games)])].filter((name) => games[name]);
  const [name, setName] = useState(games[state.game] ? state.game : names[0]);
  const [sides, setSides] = useState(state.sides.map(({ players }) => players.join(" + ")));
  const [typed, setTyped] = useState("");
  const [preset, setPreset] = useState(null);
  const [changes, setChanges] = useState({});
  const game = games[name];
  const presetName = preset ?? Object.keys(game.presets)[0];
  const options = { ...game.presets[presetName], ...changes };
  const pick = (name, preset) => (setName(name), setPreset(preset), setChanges({}));

  function start(event) {
    event.preventDefault();
    const all = [...sides, typed.trim()].filter(Boolean);
    keep("names", [...new Set([...all, ...recall("names", [])])].slice(0, NAMES_KEPT));
    send({ type: "start", game: name, players: all.flatMap(playersOf), options });
  }

  const choice = (text, isChosen, onClick) =>
    html`<button type="button" aria-pressed=${isChosen} onClick=${onClick}>${text}</button>`;
  return html`<form onSubmit=${start}>
    <div class="choices games" role="group" aria-label="Game">
      ${names.map((each) => choice(games[each].title, each === name, () => pick(each, null)))}
    </div>
    <p class="how-to-play"><b>${game.summary}</b> ${game.how_to_play}</p>
    <div class="choices" role="group" aria-label="Preset">
      ${Object.keys(game.presets).map((each) => choice(each, each === presetName, () => pick(name, each)))}
    </div>
    <${Sides} sides=${sides} setSides=${setSides} typed=${typed} setTyped=${setTyped} />
    <details>
      <summary>Options</summary>
      ${propertiesOf(game.options)
        .reverse()
        .map(
          ([key, schema]) =>
            html`<${Field}
              key="${name} ${presetName} ${key}"
              name=${key}
              schema=${schema}
              state=${{ sides: sides.map((name) => ({ name })) }}
              value=${options[key]}
              onChange=${(value) => setChanges({ ...changes, [key]: value })}
            />`,
        )}
    </details>
    <div class="choices">
      ${choice("Confirmation Mode", confirms, () => setConfirms(!confirms))}
    </div>
    <button class="main" disabled=${!sides.length && !typed.trim()}>Start</button>
  </form>`;
}
