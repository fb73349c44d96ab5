// Chooses what this screen is, and draws it again at each message from the daemon.

import "./polyfills.js";

import { asked, goTo, isFramed } from "./access.js";
import { takeCall } from "./caller.js";
import { guardAgainstDoubleTaps } from "./double-tap.js";
import { learnBoard } from "./geometry.js";
import { Link } from "./link.js";
import { Notice } from "./notice.js";
import { onDemand } from "./on-demand.js";
import { learnPictures } from "./pictures/index.js";
import { Alerts } from "./scoreboard/alerts.js";
import { Scoreboard } from "./scoreboard/scoreboard.js";
import { LockedFrame, Unpaired, WatchOnly } from "./unpaired.js";
import { html, render } from "./view.js";
import { Wall } from "./wall.js";
import { capital } from "./words.js";

const page = { events: [], games: {}, tiles: new Map(), competitions: new Map() };
if (isFramed && !["wall", "bracket"].includes(asked.get("view"))) asked.set("view", "scoreboard");
const isRecords = asked.get("view") === "records";
const isSetup = asked.get("view") === "setup";
const isWall = asked.get("view") === "wall";
const isBracket = asked.get("view") === "bracket";
const isCompetitions = isBracket || asked.get("view") === "competitions";

const Records = onDemand(async () => (await import("./records/records.js")).Records);
const Setup = onDemand(async () => (await import("./setup/setup.js")).Setup);
const Remote = onDemand(async () => (await import("./remote/remote.js")).Remote);
const Competitions = onDemand(
  async () => (await import("./competitions/phone/competitions.js")).Competitions,
  ["bracket", "competitions"],
);
const CompetitionsTv = onDemand(
  async () => (await import("./competitions/tv.js")).CompetitionsTv,
  ["bracket"],
);

function Waiting() {
  if (!page.unreachable) return html`<${Alerts} ...${page} /><${Notice} title="Connecting" />`;
  return html`<${Notice} title="${page.board} cannot be reached">
    <p role="alert">${capital(page.unreachable)}. It opens here as soon as it is back.</p>
    <button onClick=${() => goTo({ view: "wall", board: "" })}>Every board in the venue</button>
  <//>`;
}

function Page() {
  if (page.isLocked) {
    document.documentElement.className = "is-unpaired";
    return html`<${isFramed ? LockedFrame : Unpaired} />`;
  }
  if (isRecords && page.session) return html`<${Records} ...${page} />`;
  if (isSetup && page.session) return html`<${Setup} ...${page} />`;
  if (isCompetitions) {
    if (!page.boards) return html`<${Waiting} />`;
    document.documentElement.className = isBracket ? "is-tv" : "";
    return html`<${isBracket ? CompetitionsTv : Competitions} ...${page} />`;
  }
  if (isWall) {
    document.documentElement.className = "is-tv";
    return html`<${Wall} hasBroker=${true} ...${page} />`;
  }
  if (page.session && !page.board) {
    return html`<${Notice} title="Which board?">
      ${page.session.boards.map(
        (board) => html`<button onClick=${() => goTo({ board })}>${board}</button>`,
      )}
      <button onClick=${() => goTo({ view: "wall" })}>Every board in the venue</button>
      <button onClick=${() => goTo({ view: isFramed ? "bracket" : "competitions" })}>
        Competitions
      </button>
    <//>`;
  }
  if (!page.state || !page.status) return html`<${Waiting} />`;
  // At another daemon's board, this phone has the role that it has throughout the venue.
  const role = (page.isFar ? page.session.venue : page.session).role;
  const isRemote = role !== "watch" && asked.get("view") !== "scoreboard";
  document.documentElement.className = isRemote ? "" : "is-tv";
  document.title = `${page.board} · boardd`;
  return html`<${isRemote ? Remote : Scoreboard} ...${page} mayPlay=${role !== "watch"} />
    ${!isFramed && html`<${WatchOnly} ...${page} />`}`;
}

function pathFor({ boards, screen, venue }) {
  if (isRecords || isSetup) return null;
  if (isWall) return "api/wall/socket";
  if (isCompetitions) return "api/competitions/socket";
  // A chosen screen may have nothing to tap with, so it is never asked which board.
  const [unasked] = screen || boards.length === 1 ? boards : [];
  const wanted = asked.get("board") || (screen && screen.board);
  page.isFar = Boolean(venue) && venue.boards.includes(wanted);
  page.board = page.isFar || boards.includes(wanted) ? wanted : unasked;
  // The new socket says so again, if it is still so.
  page.unreachable = null;
  return page.board && `api/boards/${encodeURIComponent(page.board)}/socket?calls`;
}

/** Returns a map with the daemon's changes to it. After an outage, those are all that there is. */
function updated(map, changes) {
  if (!changes) return map;
  const entries = new Map([...(page.isLost ? [] : map), ...Object.entries(changes)]);
  return new Map([...entries].filter(([, value]) => value));
}

guardAgainstDoubleTaps();
page.link = new Link(pathFor, ({ calls = [], ...news }) => {
  calls.forEach(takeCall);
  // A call follows its state, which has been drawn already.
  if (calls.length && Object.keys(news).every((key) => key === "isLost")) return;
  if (news.catalogue) learnBoard(news.catalogue.board);
  if (news.games) learnPictures(news.games);
  const tiles = updated(page.tiles, news.tiles);
  Object.assign(page, news, { tiles, competitions: updated(page.competitions, news.competitions) });
  render(html`<${Page} />`, document.body);
});
