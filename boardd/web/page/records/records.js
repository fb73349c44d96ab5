// Shows the leaderboard, with links to each player and game.

import { asked, goTo } from "../access.js";
import { html } from "../view.js";
import { GivenRating } from "./given-rating.js";
import { History } from "./history.js";
import { Player } from "./player.js";
import { Replay } from "./replay.js";
import { Card, Fetched, Meanings, Table, labelsOf } from "./parts.js";

function rowOf({ name, rating, flight, provisional, ppr, mpr, given_rating: given, ...totals }) {
  const standIn = given ? `${given} (given)` : "–";
  return {
    ...totals,
    name: html`<button onClick=${() => goTo({ player: name })}>${name}</button>`,
    rating: rating ? `${rating}${provisional ? "*" : ""}` : standIn,
    flight: flight ?? "–",
    ppr: ppr ?? "–",
    mpr: mpr ?? "–",
  };
}

function Leaderboard({ games, glossary: { standing, given_rating: term }, canEdit }) {
  const giving = canEdit && html`<${GivenRating} term=${term} />`;
  const show = (players) =>
    players.length
      ? html`<div class="overview">
          <${Card} title="Players">
            <p>Choose a player for their figures and advice.</p>
            <${Table}
              columns=${["name", ...Object.keys(standing), "games", "wins"]}
              rows=${players.map(rowOf)}
              captionOf=${labelsOf(standing)}
            />
            ${players.some((each) => each.provisional) && html`<small>* Provisional</small>`}
            <${Meanings} of=${Object.values(standing)} />
          <//>
          <${History} games=${games} />
          ${giving}
        </div>`
      : html`<p>
            No game has been finished yet. Go back to play and finish one, and its players appear
            here. Games on a simulated board are not kept.
          </p>
          ${giving}`;
  return html`<${Fetched} path="players" show=${show} />`;
}

export function Records({ games, session }) {
  const [player, replay] = [asked.get("player"), asked.get("replay")];
  if (replay) return html`<${Replay} games=${games} board=${asked.get("on")} gameId=${replay} />`;
  const canEdit = session.role === "control";
  const show = (glossary) =>
    player
      ? html`<${Player}
          name=${player}
          session=${session}
          games=${games}
          glossary=${glossary}
          canEdit=${canEdit}
        />`
      : html`<${Leaderboard} games=${games} glossary=${glossary} canEdit=${canEdit} />`;
  return html`<main class="records">
    <header>
      <h1>${player || "Records"}</h1>
      ${player && html`<button onClick=${() => goTo({ player: "" })}>All players</button>`}
      <button onClick=${() => goTo({ view: "", player: "" })}>Back to play</button>
    </header>
    <${Fetched} path="glossary" show=${show} />
  </main>`;
}
