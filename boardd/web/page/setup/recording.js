// Records what a board sends, for a bug report.

import { Card } from "../records/parts.js";
import { html } from "../view.js";
import { Download } from "./download.js";
import { Problem, Waiting, useAnswer, usePost } from "./parts.js";

const PATH = "api/setup/recording";
const REFRESH_MS = 1000;

const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

function Steps({ boards, longest_seconds, recording, button }) {
  if (!recording && !boards.length) {
    return html`<p>None of the boards sends anything that could be recorded.</p>`;
  }
  if (!recording) {
    return html`<p>
        If a board scores wrongly, record what it sends for a bug report. Play goes on, and the
        recording ends by itself after ${longest_seconds / 60} minutes.
      </p>
      ${boards.map((board) => button(`Record ${board}`, "start", { board }))}`;
  }
  const { board, messages, seconds_left, ended } = recording;
  if (!ended) {
    return html`<p class="is-due">Recording ${board}. Now make the fault happen, and then stop.</p>
      <p>Messages heard: ${messages}. Time left: ${clock(seconds_left)}.</p>
      ${button("Stop recording", "stop", {}, "main")}`;
  }
  const empty = "Nothing came from the board. Check that it is connected, and record again.";
  return html`<p>The recording of ${board} ended, as ${ended}. Messages heard: ${messages}.</p>
    ${!messages && html`<p class="is-due">${empty}</p>`}
    <${Download} path="${PATH}/file" next="Send it with your report, and say what you threw.">
      Download the recording
    <//>
    ${button("Discard it, and start afresh", "discard")}`;
}

export function Recording() {
  const { answer, problem } = useAnswer(PATH, REFRESH_MS);
  const [post, refused, isBusy] = usePost();
  const button = (text, verb, body, kind) =>
    html`<button class=${kind} disabled=${isBusy} onClick=${() => post(`${PATH}/${verb}`, body)}>
      ${text}
    </button>`;
  return html`<${Card} title="Record a fault">
    ${answer ? html`<${Steps} ...${answer} button=${button} />` : html`<${Waiting} problem=${problem} />`}
    <${Problem} problem=${refused} />
  <//>`;
}
