// Choosing a game and a preset, for a new game or a new competition.

import { Choice } from "../choice.js";
import { html } from "../view.js";
import { MEDLEY, differences, withPreset } from "./options.js";

// The rest follow by name.
const FAVOURITES = ["x01", "cricket", MEDLEY, "fight", "gg", "football", "popdarts"];

/** Returns the game that a draft has, with its options, as `GameChoice` and `OptionsForm` take it. */
export function chosenGame(games, draft, change) {
  const names = [...new Set([...FAVOURITES, ...Object.keys(games)])].filter((name) => games[name]);
  const name = games[draft.game] ? draft.game : names[0];
  const { [MEDLEY]: medley, ...legGames } = games;
  const game = name === MEDLEY ? { ...medley, legGames } : games[name];
  const options = draft.options[name] ?? Object.values(game.presets)[0] ?? {};
  const setOptions = (own) => change({ game: name, options: { ...draft.options, [name]: own } });
  return { games, names, name, game, options, setOptions };
}

export function GameChoice({ games, names, name, game, options, setOptions, change }) {
  const choice = (text, isChosen, onClick) =>
    html`<${Choice} isChosen=${isChosen} onClick=${onClick}>${text}<//>`;
  function preset([text, values]) {
    const wanted = withPreset(game, options, values);
    return choice(text, !differences(game, options, wanted).length, () => setOptions(wanted));
  }
  return html`<div class="choices games" role="group" aria-label="Game">
      ${names.map((each) => choice(games[each].title, each === name, () => change({ game: each })))}
    </div>
    <details class="how-to-play">
      <summary><b>${game.summary}</b> <u>How to play</u></summary>
      ${game.how_to_play}
    </details>
    <div class="choices presets" role="group" aria-label="Preset">
      ${Object.entries(game.presets).map(preset)}
    </div>`;
}
