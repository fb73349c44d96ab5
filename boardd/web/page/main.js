// Chooses what this screen is, and draws it again at each message from the daemon.

import { asked, goTo } from "./access.js";
import { learnBoard } from "./geometry.js";
import { Link } from "./link.js";
import { Remote } from "./remote/remote.js";
import { Alerts } from "./scoreboard/alerts.js";
import { Scoreboard } from "./scoreboard/scoreboard.js";
import { html, render } from "./view.js";

const page = { events: [], games: {} };

function Notice({ title, children }) {
  return html`<main class="notice">
    <h1>${title}</h1>
    ${children}
  </main>`;
}

function Page() {
  if (page.isLocked) {
    return html`<${Notice} title="This screen is not paired">
      <p>Run <code>boardd pair</code> on the daemon's machine, and open one of its links.</p>
    <//>`;
  }
  if (page.session && !page.board) {
    return html`<${Notice} title="Which board?">
      ${page.session.boards.map(
        (board) => html`<button onClick=${() => goTo({ board })}>${board}</button>`,
      )}
    <//>`;
  }
  if (!page.state) return html`<${Alerts} ...${page} /><${Notice} title="Connecting" />`;
  const isRemote = page.session.role === "control" && asked.get("view") !== "scoreboard";
  document.documentElement.className = isRemote ? "is-remote" : "is-tv";
  document.title = `${page.board} · boardd`;
  return html`<${isRemote ? Remote : Scoreboard} ...${page} />`;
}

function pathFor({ boards }) {
  const [lone] = boards.length === 1 ? boards : [];
  page.board = boards.find((name) => name === asked.get("board")) ?? lone;
  return page.board && `api/boards/${encodeURIComponent(page.board)}/socket`;
}

const catalogue = await (await fetch("catalogue.json")).json();
learnBoard(catalogue.board);
page.games = catalogue.games;
page.link = new Link(pathFor, (news) => {
  Object.assign(page, news);
  render(html`<${Page} />`, document.body);
});
