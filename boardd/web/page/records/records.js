// Shows the leaderboard, with links to each player and game.

import { asked, goTo } from "../access.js";
import { html } from "../view.js";
import { History } from "./history.js";
import { Player } from "./player.js";
import { Replay } from "./replay.js";
import { Fetched, Table } from "./parts.js";

function Leaderboard({ games }) {
  const show = (players) =>
    players.length
      ? html`<${Table}
          columns=${["name", "rating", "flight", "ppr", "mpr", "games", "wins"]}
          rows=${players.map((player) => ({
            ...player,
            name: html`<button onClick=${() => goTo({ player: player.name })}>
              ${player.name}
            </button>`,
          }))}
        />`
      : html`<p>Finish a game, and its players appear here.</p>`;
  return html`<${Fetched} path="players" show=${show} /> <${History} games=${games} />`;
}

export function Records({ games, session }) {
  const [player, replay] = [asked.get("player"), asked.get("replay")];
  if (replay) return html`<${Replay} games=${games} board=${asked.get("on")} gameId=${replay} />`;
  return html`<main class="records">
    <header>
      <h1>${player || "Records"}</h1>
      <button onClick=${() => goTo(player ? { player: "" } : { view: "" })}>
        ${player ? "All players" : "Back to play"}
      </button>
    </header>
    ${
      player
        ? html`<${Player} name=${player} games=${games} canEdit=${session.role === "control"} />`
        : html`<${Leaderboard} games=${games} />`
    }
  </main>`;
}
