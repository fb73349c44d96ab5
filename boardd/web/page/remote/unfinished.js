import { Fetched } from "../records/parts.js";
import { html } from "../view.js";
import { dateOf, titleOf } from "../words.js";

export function Unfinished({ board, state, games, send }) {
  function show(all) {
    const others = all.filter(({ seq }) => seq !== state.game_id);
    if (!others.length) return html`<p>There is none.</p>`;
    return others.map(
      ({ seq, game, time, sides }) =>
        html`<button class="past-game" onClick=${() => send({ type: "resume", game_id: seq })}>
          <small>${titleOf(games, game)} · ${dateOf(time)}</small>
          <span>${sides.map((players) => players.join(" & ")).join(", ")}</span>
        </button>`,
    );
  }
  return html`<${Fetched} path="unfinished" query=${{ board }} show=${show} />`;
}
