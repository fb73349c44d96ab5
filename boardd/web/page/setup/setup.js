// The owner's set-up: a row of sections, one of which is shown.

import { asked, goTo } from "../access.js";
import { Choice } from "../choice.js";
import { Notice } from "../notice.js";
import { classes, html } from "../view.js";
import { Backup } from "./backup.js";
import { Boards } from "./boards.js";
import { Dashboards } from "./dashboards.js";
import { Health } from "./health.js";
import { Links } from "./links.js";
import { Screens } from "./screens.js";
import { Sharing } from "./sharing.js";

// Each has its name in the address, its title, and its view, which is given the page.
const SECTIONS = [
  ["boards", "Boards", Boards],
  ["links", "Links", Links],
  ["screens", "Screens", Screens],
  ["dashboards", "Dashboards", Dashboards],
  ["sharing", "Sharing", Sharing],
  ["health", "Health", Health],
  ["backup", "Backup", Backup],
];

const backToPlay = () => goTo({ view: "", section: "", step: "" });

export function Setup(page) {
  document.title = "Set-up · boardd";
  if (page.session.role !== "control") {
    return html`<${Notice} title="Set-up is for the owner">
      <p>Open the owner's link on this screen, or ask the owner.</p>
      <button onClick=${backToPlay}>Back to play</button>
    <//>`;
  }
  const [shown, , View] = SECTIONS.find(([name]) => name === asked.get("section")) ?? SECTIONS[0];
  return html`<main class=${classes("records setup", { "has-step": asked.get("step") })}>
    <header>
      <h1>Set-up</h1>
      <button onClick=${() => goTo({ view: "competitions", competition: "", step: "" })}>
        Competitions
      </button>
      <button onClick=${backToPlay}>Back to play</button>
    </header>
    <nav aria-label="Sections">
      ${SECTIONS.map(
        ([section, title]) =>
          html`<${Choice}
            isChosen=${section === shown}
            onClick=${() => goTo({ section, step: "" })}
          >
            ${title}
          <//>`,
      )}
    </nav>
    <${View} ...${page} />
  </main>`;
}
