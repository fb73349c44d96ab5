import { goTo } from "../access.js";
import { html, useState } from "../view.js";
import { dateOf, titleOf } from "../words.js";
import { Card, Fetched } from "./parts.js";
import { Legs, drillResultOf, figuresOf, ratedOrNot, resultOf } from "./results.js";

const PAGE_SIZE = 30;

function Game({ game, games, name }) {
  return html`<button
    class="past-game"
    onClick=${() => goTo({ on: game.board, replay: game.game_id })}
  >
    <small>${titleOf(games, game.game)} · ${game.board} · ${dateOf(game.time)}</small>
    <span>${game.drill ? drillResultOf(game) : resultOf(game)}</span>
    ${
      game.legs
        ? html`<${Legs} legs=${game.legs} games=${games} name=${name} />`
        : html`<small>${figuresOf(game, name)}</small><small>${ratedOrNot(game, name)}</small>`
    }
  </button>`;
}

function Page({ before, ...props }) {
  const [hasMore, setMore] = useState(false);
  const show = (page) => [
    before === "0" &&
      html`<p>
        ${page.length ? "Choose a game to see it dart by dart." : "Finish a game, and it appears here."}
      </p>`,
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
