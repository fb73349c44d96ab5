// Says what a restore would replace, asks, and follows it to its end.

import { fetchJson, goTo } from "../access.js";
import { Card, Table } from "../records/parts.js";
import { html, useState } from "../view.js";
import { dateOf } from "../words.js";
import { Problem, Waiting, play, sentence, useAnswer, usePost } from "./parts.js";

const REFRESH_MS = 500;
const COLUMNS = { what: "", today: "Now", backup: "Backup" };

function rowsOf({ today, backup }) {
  const row = (what, show) => ({ what, today: show(today), backup: show(backup) });
  return [
    row("Matches", ({ matches }) => matches),
    row("Players", ({ players }) => players),
    row("Last match", ({ last_match }) => (last_match ? dateOf(last_match) : "None")),
    backup.boards && row("Boards", ({ boards }) => boards.join(", ") || "None"),
  ].filter(Boolean);
}

function aboutSettings({ backup, settings_fault }) {
  if (backup.boards) return "So do the boards' settings and calibration.";
  const why = settings_fault ? ` The backup's cannot be used. ${sentence(settings_fault)}` : "";
  return `The boards' settings stay as they are.${why}`;
}

/** The daemon does not answer while it starts its parts again, which is no fault. */
function Outcome({ keptAs, onBack }) {
  const { answer } = useAnswer("api/setup/backups", REFRESH_MS);
  if (!answer || answer.is_restoring) {
    return html`<${Card} title="Restoring">
      <p>Hold your darts. The boards and screens come back by themselves.</p>
      <${Waiting}>Restoring<//>
    <//>`;
  }
  if (!answer.copies.some(({ id }) => id === keptAs)) {
    return html`<${Card} title="Not restored">
      <p role="alert">The restore could not be finished. Health says why.</p>
      <button class="main" onClick=${() => goTo({ section: "health" })}>Open Health</button>
    <//>`;
  }
  return html`<${Card} title="Restored">
    <p class="is-well" role="status">The backup is in use, and you can play.</p>
    <p>To undo this, restore “As it was before a restore”.</p>
    <button class="main" onClick=${() => play("")}>Play</button>
    <button onClick=${onBack}>Back to backups</button>
  <//>`;
}

export function Restore({ proposal, onBack }) {
  const { ticket, playing } = proposal;
  const [post, problem, isBusy] = usePost();
  const [begun, setBegun] = useState();
  if (begun) return html`<${Outcome} keptAs=${begun.kept_as} onBack=${onBack} />`;
  const confirm = async () => setBegun(await post("api/setup/restore/confirm", { ticket }));
  // If this does not arrive, the daemon drops the backup by itself.
  const cancel = () => fetchJson("api/setup/restore/cancel", { ticket }).then(onBack, onBack);
  return html`<${Card} title="Restore this backup?">
    <${Table}
      columns=${Object.keys(COLUMNS)}
      rows=${rowsOf(proposal)}
      captionOf=${(key) => COLUMNS[key]}
    />
    <p>All games and players go back to the backup's. ${aboutSettings(proposal)} Links stay.</p>
    ${playing.length > 0 && html`<p class="is-due">This ends the game on ${playing.join(" and ")}.</p>`}
    <p>What is there now is kept, so you can undo this.</p>
    <${Problem} problem=${problem} />
    <div class="tiles">
      <button disabled=${isBusy} onClick=${cancel}>Cancel</button>
      <button class="main" disabled=${isBusy} onClick=${confirm}>Restore</button>
    </div>
  <//>`;
}
