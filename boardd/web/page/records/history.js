import { goTo } from "../access.js";
import { html, useState } from "../view.js";
import { dateOf, figure, label, titleOf } from "../words.js";
import { Card, Fetched } from "./parts.js";

const PAGE_SIZE = 30;

function Game({ game, games, name }) {
  const own = game.sides
    .flatMap(({ stats }) => Object.entries(stats))
    .find(([player]) => player.toLowerCase() === name.toLowerCase());
  const figures = Object.entries(own?.[1] ?? {}).map(([key, value]) => `${label(key)} ${value}`);
  return html`<button
    class="past-game"
    onClick=${() => goTo({ on: game.board, replay: game.game_id })}
  >
    <small>${titleOf(games, game.game)} · ${game.board} · ${dateOf(game.time)}</small>
    <span>
      ${game.sides
        .map(
          (side, index) =>
            `${side.name} ${side.score === null ? "?" : figure(side.score)}${index === game.winner ? " (won)" : ""}`,
        )
        .join(", ")}
    </span>
    <small>${figures.join(" · ")}</small>
  </button>`;
}

function Page({ before, ...props }) {
  const [hasMore, setMore] = useState(false);
  const show = (page) => [
    page.map((game) => html`<${Game} game=${game} ...${props} />`),
    hasMore
      ? html`<${Page} before=${page[page.length - 1].id} ...${props} />`
      : page.length === PAGE_SIZE &&
        html`<button onClick=${() => setMore(true)}>Earlier games</button>`,
  ];
  return html`<${Fetched} path="history" query=${{ name: props.name, before }} show=${show} />`;
}

export const History = ({ games, name = "" }) =>
  html`<${Card} title="Games"><${Page} before="0" games=${games} name=${name} /><//>`;
