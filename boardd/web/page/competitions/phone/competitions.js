// Competitions on a phone: the list of them, and the frame around one.

import { asked, goTo } from "../../access.js";
import { onDemand } from "../../on-demand.js";
import { Alerts } from "../../scoreboard/alerts.js";
import { html } from "../../view.js";
import { factsOf } from "../words.js";
import { Competition } from "./competition.js";

const NewCompetition = onDemand(async () => (await import("./new.js")).NewCompetition);

const toList = () => goTo({ competition: "", step: "" });

function Listing({ competitions, games, session }) {
  const isOver = ({ state }) => state.phase === "finished";
  const views = [...competitions.values()].sort((a, b) => isOver(a) - isOver(b));
  const isOwner = session.role === "control";
  const advice = isOwner
    ? "Make a knock-out, a round robin or a league. The boards then call their players."
    : "When the owner makes one, it shows here.";
  return html`<p>
      ${views.length ? "Tap one to find your match." : `No competition is on. ${advice}`}
    </p>
    ${views.map(
      ({ id, state }) =>
        html`<button class="past-game" onClick=${() => goTo({ competition: id })}>
          <b><bdi>${state.name}</bdi></b> <small>${factsOf(state, games)}</small>
        </button>`,
    )}
    ${isOwner && html`<button class="main" onClick=${() => goTo({ step: "new" })}>New competition</button>`}`;
}

export function Competitions(page) {
  const view = page.competitions.get(asked.get("competition"));
  const isNew = asked.get("step") === "new" && page.session.role === "control";
  const title = isNew ? "New competition" : (view?.state.name ?? "Competitions");
  const View = isNew ? NewCompetition : view ? Competition : Listing;
  document.title = `${title} · boardd`;
  return html`<main class="records contest">
    <header>
      ${View !== Listing && html`<button aria-label="All competitions" onClick=${toList}>‹</button>`}
      <h1><bdi>${title}</bdi></h1>
      <button onClick=${() => goTo({ view: "", step: "" })}>Back to play</button>
    </header>
    ${page.isLost && html`<${Alerts} isLost=${true} />`}
    <${View} ...${page} view=${view} />
  </main>`;
}
