// The page for OBS. It is on air, so it says nothing unless its address must be put right.

import "../polyfills.js";

import { asked } from "../access.js";
import { Link } from "../link.js";
import { learnPictures } from "../pictures/index.js";
import { html, render } from "../view.js";
import { Strip } from "./strip.js";

const page = {};

function pathFor({ boards, venue }) {
  const wanted = asked.get("board") || (boards.length === 1 && boards[0]);
  page.isUnknown = ![...boards, ...(venue ? venue.boards : [])].includes(wanted);
  page.unreachable = null;
  // The board may be another daemon's, which has yet to start, so the link must try again.
  if (page.isUnknown) throw new Error("no such board");
  return `api/boards/${encodeURIComponent(wanted)}/socket`;
}

function Page() {
  const fault = page.isLocked ? "needs a working watch link" : page.isUnknown && "names no board";
  if (fault) {
    return html`<p class="plate">This address ${fault}. Copy it from Set-up › Dashboards.</p>`;
  }
  return page.state && !page.isLost && !page.unreachable && html`<${Strip} ...${page} />`;
}

new Link(pathFor, (news) => {
  if (news.games) learnPictures(news.games);
  Object.assign(page, news);
  render(html`<${Page} />`, document.body);
});
