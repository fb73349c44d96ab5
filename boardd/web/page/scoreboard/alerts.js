// Whatever keeps darts from counting, across the top of the screen.

import { CallerTrouble } from "../caller.js";
import { html } from "../view.js";
import { capital, plainText, spoken } from "../words.js";
import { SetupHint } from "./setup-hint.js";

export function faults({ isLost, unreachable, status }) {
  if (isLost) return [["No connection", "These scores may be out of date. Trying again."]];
  if (unreachable)
    return [["No connection", `${capital(unreachable)}. These scores may be out of date.`]];
  if (!status) return [];
  const { health } = status;
  return [
    status.released && ["Board released", "Another app may use it. Darts do not count here."],
    !status.connected && !status.released && ["Board not connected", capital(status.reason)],
    health.clash && ["Two boards have this name", `The other is on ${health.clash}. Rename one.`],
    ...health.venue.map((trouble) => ["The match is interrupted", capital(trouble)]),
    health.rules && ["The last game cannot go on", capital(health.rules)],
    health.storage && ["Darts are not being saved", capital(health.storage)],
    health.firing_at_random && [
      "The board fires at random",
      "Its hits are ignored. Check its contacts and wiring, then leave it quiet or start a game.",
    ],
    ...health.stuck.map((bed) => [
      `Dart stuck in the ${spoken(bed)}`,
      "Pull it, or its broken tip.",
    ]),
  ].filter(Boolean);
}

const SILENT_BEDS_NAMED = 4;

function silence(beds) {
  const named = beds.slice(0, SILENT_BEDS_NAMED).map(spoken).join(", ");
  const more =
    beds.length > SILENT_BEDS_NAMED ? ` and ${beds.length - SILENT_BEDS_NAMED} more` : "";
  const [have, each] = beds.length > 1 ? ["have", "each"] : ["has", "it"];
  return `The ${named}${more} ${have} gone silent. Press ${each} between games to test: one hit clears this.`;
}

function cautions({ isLost, status, state }) {
  if (isLost || !status) return [];
  const { health } = status;
  // A board with no speaker plays as well as any, so that is said only between games.
  const isInPlay = state && !["idle", "finished"].includes(state.phase);
  return [
    health.low_battery && `The board's battery is at ${status.battery}%. Darts may go missing.`,
    ...health.chattering.map((bed) => `The ${spoken(bed)} chatters. Look for a broken tip.`),
    health.silent && silence(health.silent),
    health.setup && capital(plainText(health.setup)),
    ...(health.damage || []).map(capital),
    health.backups && `A backup cannot be made: ${plainText(health.backups)}`,
    health.sound && !isInPlay && `The speaker cannot be heard: ${plainText(health.sound)}.`,
  ].filter(Boolean);
}

export function Alerts(page) {
  return html`<div class="alerts" role="alert">
    ${faults(page).map(
      ([title, advice]) =>
        html`<p class="fault"><strong>⚠ ${title}</strong> ${plainText(advice)}</p>`,
    )}
    ${cautions(page).map((text) => html`<p class="caution">${text}</p>`)}
    <${CallerTrouble} />
    <${SetupHint} ...${page} />
  </div>`;
}
