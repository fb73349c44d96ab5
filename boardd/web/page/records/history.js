import { goTo } from "../access.js";
import { html, useState } from "../view.js";
import { dateOf, figure, label, titleOf } from "../words.js";
import { Card, Fetched } from "./parts.js";

const PAGE_SIZE = 30;

/** A game of boardd 0.1.0 does not say until it has its record. */
function ratedOrNot({ game }, sides) {
  if (!["x01", "cricket"].includes(game) || !("unrated" in sides[0])) return "";
  const [first] = sides.filter((side) => side.unrated);
  if (!first) return "Rated";
  const whose = sides.every((side) => side.unrated) ? "" : " for everybody";
  return `Not rated${whose}: ${first.unrated}`;
}

function Game({ game, games, name }) {
  const ownName = (side) =>
    Object.keys(side.stats).find((player) => player.toLowerCase() === name.toLowerCase());
  const ownSide = game.sides.find(ownName);
  const figures = Object.entries(ownSide?.stats[ownName(ownSide)] ?? {}).map(
    ([key, value]) => `${/^(ppd|ppr|mpr)(_80)?$/.test(key) ? "Game " : ""}${label(key)} ${value}`,
  );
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
    <small>${ratedOrNot(game, ownSide ? [ownSide] : game.sides)}</small>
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
