// Choosing a game and a preset, for a new game or a new competition.

import { fetchJson } from "../access.js";
import { Choice } from "../choice.js";
import { html, useEffect, useState } from "../view.js";
import { MEDLEY, differences, withPreset } from "./options.js";

// These follow the games that the board has played lately.
const FAVOURITES = ["x01", "cricket", MEDLEY, "fight", "gg", "football", "popdarts"];
// With "More games", these fill two rows.
const MOST_SHOWN = 7;

/** Returns the games that a board has played lately. They are fetched before the form needs them. */
export function useRecentGames(board, gameId) {
  const [recent, setRecent] = useState();
  useEffect(() => {
    let isWanted = true;
    fetchJson(`api/recent?${new URLSearchParams({ board })}`).then(
      (names) => isWanted && setRecent(names),
      () => {}, // the usual order will do
    );
    return () => (isWanted = false);
  }, [board, gameId]);
  return recent;
}

/** Returns the game that a draft has, with its options, as `GameChoice` and `OptionsForm` take it. */
export function chosenGame(games, draft, change, recent = []) {
  const ordered = new Set([...recent, ...FAVOURITES, ...Object.keys(games)]);
  const names = [...ordered].filter((name) => games[name]);
  const name = games[draft.game] ? draft.game : names[0];
  const { [MEDLEY]: medley, ...legGames } = games;
  const game = name === MEDLEY ? { ...medley, legGames } : games[name];
  const options = draft.options[name] ?? Object.values(game.presets)[0] ?? {};
  const setOptions = (own) => change({ game: name, options: { ...draft.options, [name]: own } });
  return { games, names, name, game, options, setOptions };
}

/** Returns the games that are not `shown`, and every preset that has a name as a game, by title. */
function othersThan(shown, games) {
  const all = Object.entries(games).flatMap(([name, { title, variants }]) => [
    ...(shown.includes(name) ? [] : [{ name, title }]),
    ...Object.entries(variants).map(([title, preset]) => ({ name, title, preset })),
  ]);
  return all.sort((one, other) => one.title.localeCompare(other.title));
}

export function GameChoice({ games, names, name, game, options, setOptions, draft, change }) {
  const [showsAll, setShowsAll] = useState(false);
  const first = names.slice(0, MOST_SHOWN);
  const shown = first.includes(name) ? first : [...first.slice(0, -1), name];
  function choose({ name, preset }) {
    const [game, options] = [games[name], draft.options[name] ?? {}];
    const own = preset && { [name]: withPreset(game, options, game.presets[preset]) };
    change({ game: name, options: { ...draft.options, ...own } });
    setShowsAll(false);
  }
  const other = (each) =>
    html`<button type="button" onClick=${() => choose(each)}>${each.title}</button>`;
  const choice = (text, isChosen, onClick) =>
    html`<${Choice} isChosen=${isChosen} onClick=${onClick}>${text}<//>`;
  function preset([text, values]) {
    const wanted = withPreset(game, options, values);
    return choice(text, !differences(game, options, wanted).length, () => setOptions(wanted));
  }
  return html`<div class="choices games" role="group" aria-label="Game">
      ${shown.map((each) => choice(games[each].title, each === name, () => choose({ name: each })))}
      <button
        type="button"
        class="more"
        aria-expanded=${showsAll}
        onClick=${() => setShowsAll(!showsAll)}
      >
        More games
      </button>
      ${showsAll && othersThan(shown, games).map(other)}
    </div>
    <details class="how-to-play">
      <summary><b>${game.summary}</b> <u>How to play</u></summary>
      ${game.how_to_play}
    </details>
    <div class="choices presets" role="group" aria-label="Preset">
      ${Object.entries(game.presets).map(preset)}
    </div>`;
}
