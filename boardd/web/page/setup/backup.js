// Downloads a backup, and offers what can be restored.

import { fetchJson, hexOf } from "../access.js";
import { Card } from "../records/parts.js";
import { html, useRef, useState } from "../view.js";
import { dateOf } from "../words.js";
import { Download } from "./download.js";
import { Problem, Waiting, problemOf, useAnswer } from "./parts.js";
import { Restore } from "./restore.js";

const HEADER_BYTES = 100;
const KINDS = {
  automatic: "Automatic backup",
  second_drive: "Backup on the second drive",
  before_restore: "As it was before a restore",
};

const sizeOf = (bytes) => `${Math.max(0.1, bytes / 1e6).toFixed(1)} MB`;

/** The daemon sees the file's start first, so that a wrong one is refused without a long upload. */
async function upload(file) {
  const header = hexOf(new Uint8Array(await file.slice(0, HEADER_BYTES).arrayBuffer()));
  await fetchJson("api/setup/restore/check", { header, size: file.size });
  return fetchJson("api/setup/restore/upload", file);
}

function Copies({ onChosen }) {
  const { answer, problem } = useAnswer("api/setup/backups");
  if (!answer) return html`<${Waiting} problem=${problem} />`;
  if (!answer.copies.length) {
    return html`<small>boardd has no backup of its own yet. It makes them between games.</small>`;
  }
  return html`<p>Or go back to one of boardd's own:</p>
    ${[...answer.copies]
      .sort((one, other) => other.time - one.time)
      .map(
        ({ id, kind, time, size }) =>
          html`<button class="past-game" onClick=${() => onChosen(id)}>
            <b>${KINDS[kind]}</b><small>${dateOf(time)} · ${sizeOf(size)}</small>
          </button>`,
      )}`;
}

export function Backup() {
  const [{ waiting, proposal, problem }, setStage] = useState({});
  const picker = useRef();
  function propose(waiting, asking) {
    setStage({ waiting });
    asking.then(
      (proposal) => setStage({ proposal }),
      (error) => setStage({ problem: problemOf(error) }),
    );
  }
  function onFile({ target }) {
    const [file] = target.files;
    if (file) propose(`Sending and checking ${sizeOf(file.size)}`, upload(file));
  }
  const onChosen = (id) => propose("Checking it", fetchJson("api/setup/restore/choose", { id }));

  if (proposal) return html`<${Restore} proposal=${proposal} onBack=${() => setStage({})} />`;
  if (waiting) {
    return html`<${Card} title="Restore">
      <p>Keep this page open. Nothing is replaced until you say so.</p>
      <${Waiting}>${waiting}<//>
    <//>`;
  }
  return html`<${Card} title="Back up">
      <p>
        One file holds every game and player, and the boards' settings and calibration from this
        set-up, with any password in them. It has no links, and not the configuration file.
      </p>
      <${Download} path="api/setup/backup" next="Keep it somewhere safe.">Download a backup<//>
    <//>
    <${Card} title="Restore">
      ${problem ? html`<${Problem} problem=${{ text: `${problem.text} Nothing has changed.` }} />` : html`<p>You see what a backup holds before anything is replaced.</p>`}
      <button onClick=${() => picker.current.click()}>Choose a backup file</button>
      <input type="file" hidden ref=${picker} onChange=${onFile} />
      <${Copies} onChosen=${onChosen} />
    <//>`;
}
