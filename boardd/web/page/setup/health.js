// What the doctor finds, each fault with its fix, and any report of damage.

import { goTo } from "../access.js";
import { Card } from "../records/parts.js";
import { html, useState } from "../view.js";
import { capital, plainText } from "../words.js";
import { Problem, Waiting, sentence, useAnswer, usePost } from "./parts.js";
import { Recording } from "./recording.js";

const REFRESH_MS = 2000;

function Damage({ reports, onDismissed }) {
  const [post, problem, isBusy] = usePost();
  const dismiss = async () =>
    (await post("api/setup/damage/dismiss", { reports })) && onDismissed();
  return html`<${Card} title="What damage has cost">
    ${reports.map((report) => html`<p class="is-due">${report}</p>`)}
    <p>Every screen shows this until you dismiss it. If games were lost, a backup may have them.</p>
    <${Problem} problem=${problem} />
    <button class="main" disabled=${isBusy} onClick=${dismiss}>Dismiss</button>
  <//>`;
}

// A path or an address must not be given a capital or a full stop.
const BEGINS_WITH_A_PLACE = /^[^ ]*[/:]/;

function Rebuild() {
  const [post, problem, isBusy] = usePost();
  const [isAsked, setAsked] = useState(false);
  if (isAsked) return html`<p role="status">Hold your darts. A report will appear above.</p>`;
  const rebuild = async () => setAsked(Boolean(await post("api/setup/damage/repair")));
  return html`<${Problem} problem=${problem} />
    <button class="main" disabled=${isBusy} onClick=${rebuild}>Rebuild it now</button>`;
}

function Finding({ check, ok, text, needs_repair }) {
  const isBoard = check.startsWith("board ") || text.includes("in Set-up");
  return html`<li>
    <b class=${ok ? "is-well" : "is-due"}>${ok ? "✓" : "⚠"} ${capital(check)}</b>
    <p>${BEGINS_WITH_A_PLACE.test(text) ? plainText(text) : sentence(text)}</p>
    ${!ok && isBoard && html`<button onClick=${() => goTo({ section: "boards" })}>Open Boards</button>`}
    ${needs_repair && html`<${Rebuild} />`}
  </li>`;
}

const Findings = ({ of }) =>
  html`<ul class="findings">
    ${of.map((finding) => html`<${Finding} ...${finding} />`)}
  </ul>`;

function Checks({ reports, onAgain }) {
  const { answer, problem } = useAnswer("api/setup/doctor");
  const again = html`<button onClick=${onAgain}>Check again</button>`;
  if (!answer) {
    return html`<${Waiting} problem=${problem}>Checking everything. Play can go on<//>
      ${problem && again}`;
  }
  const passed = answer.findings.filter(({ ok }) => ok);
  // A report of damage has a card of its own.
  const isShownAbove = ({ text }) => reports.some((report) => text.includes(report));
  const failed = answer.findings.filter((each) => !each.ok && !isShownAbove(each));
  const allWell = reports.length ? "All else is well." : "All is well. There is nothing to do.";
  return html`<p class=${failed.length ? "is-due" : "is-well"} role="status">
      ${failed.length ? `${failed.length} to put right. Then check again.` : allWell}
    </p>
    ${failed.length > 0 && html`<${Findings} of=${failed} />`}
    <details>
      <summary>${passed.length} checks passed</summary>
      <${Findings} of=${passed} />
    </details>
    ${again}`;
}

export function Health() {
  const [run, setRun] = useState(0);
  const { answer, problem } = useAnswer(`api/setup/damage?run=${run}`, REFRESH_MS);
  if (!answer) return html`<${Waiting} problem=${problem} />`;
  const { reports } = answer;
  const again = () => setRun(run + 1);
  return html`${reports.length > 0 && html`<${Damage} reports=${reports} onDismissed=${again} />`}
    <${Card} title="Checks"
      ><${Checks} key=${[run, ...reports].join()} reports=${reports} onAgain=${again}
    /><//>
    <${Recording} />`;
}
