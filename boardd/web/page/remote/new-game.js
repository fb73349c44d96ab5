// Choosing a game, its players and its options.

import { Choice } from "../choice.js";
import { html, useState } from "../view.js";
import { Field, propertiesOf } from "./fields.js";
import { SidesForm, isSameName, nameOf, readSide, rememberSides, sidesOf } from "./sides-form.js";

// The rest follow by name.
const FAVOURITES = ["x01", "cricket", "fight", "gg", "football", "popdarts"];

/** The options with a preset's in place of any other preset's. */
function withPreset({ presets }, options, preset) {
  const cleared = Object.values(presets)
    .flatMap(Object.keys)
    .map((key) => [key, undefined]);
  return { ...options, ...Object.fromEntries(cleared), ...preset };
}

function matches(game, options, preset) {
  const wanted = withPreset(game, options, preset);
  return propertiesOf(game.options).every(
    ([key, schema]) =>
      String(options[key] ?? schema.default) === String(wanted[key] ?? schema.default),
  );
}

export function NewGame({ games, state, board, status, send, confirms, setConfirms }) {
  const names = [...new Set([...FAVOURITES, ...Object.keys(games)])].filter((name) => games[name]);
  const usualFor = (name) =>
    name === state.game ? state.options : (Object.values(games[name].presets)[0] ?? {});
  const [name, setName] = useState(games[state.game] ? state.game : names[0]);
  const [options, setOptions] = useState(usualFor(name));
  const [sides, setSides] = useState(sidesOf(state, board, status.plays_in));
  const [typed, setTyped] = useState("");
  const [handicaps, setHandicaps] = useState({});
  const game = games[name];
  const isEven = handicaps === "auto";
  const withHandicap = ([first, ...rest]) => {
    const handicap = game.handicap && (isEven ? "auto" : handicaps[nameOf([first])]);
    return [{ ...first, handicap: handicap || undefined }, ...rest];
  };
  const all = [...sides, readSide(typed)].filter((side) => side.length);
  const host = status.plays_in;
  const leavesHost = host && !all.flat().some((player) => isSameName(player.board, host));

  async function start(event) {
    event.preventDefault();
    const reply = await send({
      type: "start",
      game: name,
      players: all.flatMap(withHandicap),
      options,
    });
    if (reply.ok) rememberSides(all);
  }

  const choice = (text, isChosen, onClick) =>
    html`<${Choice} isChosen=${isChosen} onClick=${onClick}>${text}<//>`;
  return html`<form onSubmit=${start}>
    <div class="choices games" role="group" aria-label="Game">
      ${names.map((each) => choice(games[each].title, each === name, () => (setName(each), setOptions(usualFor(each)))))}
    </div>
    <p class="how-to-play"><b>${game.summary}</b> ${game.how_to_play}</p>
    <div class="choices" role="group" aria-label="Preset">
      ${Object.entries(game.presets).map(([text, preset]) =>
        choice(text, matches(game, options, preset), () =>
          setOptions(withPreset(game, options, preset)),
        ),
      )}
    </div>
    <${SidesForm} sides=${sides} setSides=${setSides} typed=${typed} setTyped=${setTyped} />
    ${leavesHost && html`<p role="status">Nobody throws at ${host}, so this board leaves its match.</p>`}
    <details>
      <summary>Options</summary>
      ${propertiesOf(game.options)
        .reverse()
        .map(
          ([key, schema]) =>
            html`<${Field}
              key="${name} ${key}"
              name=${key}
              schema=${schema}
              state=${{ sides: all.map((side) => ({ name: nameOf(side) })) }}
              value=${options[key] ?? undefined}
              onChange=${(value) => setOptions({ ...options, [key]: value })}
            />`,
        )}
      ${game.handicap && !isEven && all.map(nameOf).map((side) => html`<${Field} key=${side} name="handicap" caption="${side}'s handicap" schema=${{ type: "integer", description: game.handicap }} state=${{}} value=${handicaps[side]} onChange=${(value) => setHandicaps({ ...handicaps, [side]: value })} />`)}
    </details>
    <div class="choices">
      ${game.handicap && choice("Even it up", isEven, () => setHandicaps(isEven ? {} : "auto"))}
      ${choice("Confirmation Mode", confirms, () => setConfirms(!confirms))}
    </div>
    <button class="main" disabled=${!all.length}>Start</button>
  </form>`;
}
