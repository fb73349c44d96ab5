// Says that a board is not found or not calibrated, and leads its owner to the set-up.

import { asked, goTo } from "../access.js";
import { isInPlay } from "../state.js";
import { html } from "../view.js";

/** Returns what is wrong, the words of the way to put it right, and its step and section. */
function hintFor({ status, state }) {
  if (status.needs === "calibrating") {
    return ["This board is not calibrated yet.", "Calibrate", "calibrate"];
  }
  if ((status.health.damage || []).length) return ["", "Read and dismiss", "", "health"];
  // Darts that are tapped in need no board, so their game is left in peace.
  if (status.needs === "finding" && !state.game) {
    return ["No dartboard is set up yet.", "Find my board", "find"];
  }
  const isMissing = !status.connected && !status.released && !isInPlay(state);
  return isMissing ? ["", "Open the set-up", ""] : [];
}

export function SetupHint(page) {
  if (page.isLost || page.isFar || !page.status || !page.state) return null;
  const [words, way, step, section = "boards"] = hintFor(page);
  const canLead = page.session.role === "control" && asked.get("view") !== "scoreboard";
  if (!way || !(words || canLead)) return null;
  const of = step === "calibrate" ? page.board : "";
  return html`<p class="setup-hint">
    <span>${words} ${!canLead && "The owner's phone has the set-up."}</span>
    ${
      canLead &&
      html`<button class="main" onClick=${() => goTo({ view: "setup", section, step, of })}>
        ${way}
      </button>`
    }
  </p>`;
}
