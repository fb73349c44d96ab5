// The games that were put aside: resuming one, and deleting one.

import { may, mayResume } from "../access.js";
import { Fetched } from "../records/parts.js";
import { html, useEffect, useState } from "../view.js";
import { dateOf, figure, plainText, titleOf, winsOf } from "../words.js";
import { MEDLEY } from "./options.js";

const GAMES_A_PAGE = 20;

const resume = (game) => ({ type: "resume", game_id: game.seq });
const putAside = (games, state) => games.filter(({ seq }) => seq !== state.game_id);
const bringIntoView = (element) => element && element.scrollIntoView({ block: "nearest" });

/** This goes by the board's own socket, which also reaches a board of another daemon. */
async function listGames(link, before) {
  const { games, error } = await link.send({ type: "unfinished", before: before || null });
  if (error) throw new Error(error.message ?? "no answer came");
  return games;
}

function Standings({ game }) {
  const length = game.game === MEDLEY ? { legs: game.options.games.length } : game.options;
  const wins = (side) => winsOf(side, length);
  return html`<span class="standings">
    ${game.standings.map(
      (side) =>
        html`<span>
          <bdi>${side.name}</bdi> <b>${figure(side.score === null ? "?" : side.score)}</b>
          ${wins(side).length > 0 && html` <small>${wins(side).join(", ")}</small>`}
        </span> `,
    )}
  </span>`;
}

/** Names the game that was put aside last, and is absent if there is none. */
export function ResumeLatest({ link, state, events, games, limits, send }) {
  const [listed, setListed] = useState([]);
  const [discarded, setDiscarded] = useState(null);
  useEffect(() => {
    events.forEach(({ type, seq }) => type === "discarded" && setDiscarded(seq));
  }, [events]);
  useEffect(() => {
    let isWanted = true;
    setListed([]);
    // The menu's list says why, if the games cannot be read.
    listGames(link)
      .catch(() => [])
      .then((answer) => isWanted && setListed(answer));
    return () => (isWanted = false);
  }, [state.seq, discarded]);
  const [game] = putAside(listed, state);
  if (!game || !mayResume({ limits }, game.seq)) return null;
  return html`<button class="resume is-latest" onClick=${() => send(resume(game))}>
    <span>Resume ${titleOf(games, game.game)}</span> <${Standings} game=${game} />
  </button>`;
}

function Game({ game, games, link, limits, send }) {
  const [stage, setStage] = useState("listed");
  const [problem, setProblem] = useState(null);
  // This goes by the link, because `send` would close the list.
  async function discard() {
    const { ok, error } = await link.send({ type: "discard", game_id: game.seq });
    if (ok) setStage("deleted");
    else setProblem(plainText(error.message || "no answer came, so it may still be there"));
  }
  const heading = `${titleOf(games, game.game)} · ${dateOf(game.time)}`;
  if (stage === "deleted") return html`<small role="status">Deleted: ${heading}</small>`;
  const isAsking = stage === "asking";
  // Keep takes the place of Delete, so that a second tap there deletes nothing.
  return html`<div class="unfinished">
    <button
      class="resume"
      disabled=${isAsking || !mayResume({ limits }, game.seq)}
      onClick=${() => send(resume(game))}
    >
      <small>${heading}</small> <${Standings} game=${game} />
    </button>
    ${
      may({ limits }, "discard") &&
      html`<button onClick=${() => setStage(isAsking ? "listed" : "asking")}>
        ${isAsking ? "Keep" : "Delete"}
      </button>`
    }
    ${
      isAsking &&
      html`<p class="question" ref=${bringIntoView}>
        <button onClick=${discard}>Yes, delete it</button>
        <span role="alert">${problem || "Delete this game? It cannot be brought back."}</span>
      </p>`
    }
  </div>`;
}

export function Unfinished({ before = 0, ...props }) {
  const [showsEarlier, setEarlier] = useState(false);
  function show(page) {
    const games = putAside(page, props.state);
    if (!games.length) return html`<p>${before ? "There are no more." : "There is none."}</p>`;
    const earlier = showsEarlier
      ? html`<${Unfinished} ...${props} before=${page[page.length - 1].left} />`
      : html`<button onClick=${() => setEarlier(true)}>Earlier games</button>`;
    return html`
      ${!before && html`<small>Tap a game to go on with it. ${props.limits && "Only the owner can resume one that was put aside a while ago."}</small>`}
      ${games.map((game) => html`<${Game} key=${game.seq} ...${props} game=${game} />`)}
      ${page.length === GAMES_A_PAGE && earlier}
    `;
  }
  return html`<${Fetched}
    path="unfinished"
    ask=${() => listGames(props.link, before)}
    show=${show}
  />`;
}
