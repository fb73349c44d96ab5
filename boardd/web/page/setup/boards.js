// The list of boards, each with what to do next, and the steps that are opened from it.

import { asked } from "../access.js";
import { Card } from "../records/parts.js";
import { html, useState } from "../view.js";
import { BedTest } from "./bed-test.js";
import { Calibration } from "./calibration.js";
import { Find } from "./find.js";
import {
  Problem,
  Waiting,
  boardPath,
  goToStep,
  kindOf,
  play,
  sentence,
  useAnswer,
  usePost,
} from "./parts.js";
import { Settings } from "./settings.js";

const REFRESH_MS = 1500;
const STEPS = { find: Find, calibrate: Calibration, test: BedTest, settings: Settings };
const NO_HARDWARE = ["manual", "simulator"];

/** Returns how a board stands, and the step that comes next. */
function standing({ status, cannot_calibrate }) {
  if (status.released) return ["It is free for its own app. The remote's menu takes it back."];
  if (status.needs === "calibrating") {
    const fault = sentence(status.health.setup ?? "its codes are not known yet");
    return cannot_calibrate
      ? [fault]
      : ["Calibrate it next, so that each bed scores as it should.", "calibrate"];
  }
  if (!status.connected) return [`Not connected. ${sentence(status.reason)}`];
  return [NO_HARDWARE.includes(status.driver) ? "Ready to play." : "Connected.", "play"];
}

function Removal({ name, onKeep }) {
  const [post, problem, isBusy] = usePost();
  const remove = async () => (await post(boardPath(name, "remove"))) && location.reload();
  return html`<p>Remove this board and its calibration? Its games and records stay.</p>
    <${Problem} problem=${problem} />
    <div class="tiles">
      <button onClick=${onKeep}>Keep it</button>
      <button disabled=${isBusy} onClick=${remove}>Remove it</button>
    </div>`;
}

function LampFault({ status: { health } }) {
  return health.lights && html`<p class="is-due" role="status">${sentence(health.lights)}</p>`;
}

function BoardCard({ board }) {
  const { name, status } = board;
  const [isRemoving, setRemoving] = useState(false);
  const [words, next] = standing(board);
  const button = (step, text, onClick = () => goToStep(step, name)) =>
    html`<button class=${step === next ? "main" : ""} onClick=${onClick}>${text}</button>`;
  return html`<${Card} title=${name}>
    <small>${kindOf(board.summary)}</small>
    <p class=${next === "play" ? "is-well" : "is-due"} role="status">${words}</p>
    <${LampFault} status=${status} />
    ${
      isRemoving
        ? html`<${Removal} name=${name} onKeep=${() => setRemoving(false)} />`
        : html`<div class="tiles">
            ${button("play", "Play", () => play(name))}
            ${!NO_HARDWARE.includes(status.driver) && button("test", "Test beds")}
            ${!board.cannot_calibrate && button("calibrate", "Calibrate")}
            ${button("settings", "Settings")}
            ${
              !board.in_file && [
                button("find", "Change its device"),
                button("remove", "Remove", () => setRemoving(true)),
              ]
            }
          </div>`
    }
    ${board.in_file && html`<small>The configuration file sets this board up, and the file wins.</small>`}
    ${board.names_its_map && html`<small>The file names its map, so it is not calibrated here.</small>`}
  <//>`;
}

function NoBoard({ board }) {
  return html`<${Card} title="No board yet">
    <p>Plug your dartboard into this machine, or switch it on if it has Bluetooth. Then find it.</p>
    <button class="main" onClick=${() => goToStep("find")}>Find my board</button>
    <${LampFault} status=${board.status} />
    <small>Until then, darts can be tapped in on the remote.</small>
    <button onClick=${() => goToStep("settings", board.name)}>Settings</button>
  <//>`;
}

function List() {
  const { answer, problem } = useAnswer("api/setup/boards", REFRESH_MS);
  if (!answer) return html`<${Waiting} problem=${problem} />`;
  const { boards, faults } = answer;
  return html`<${Problem} problem=${problem} />
    ${faults.map((fault) => html`<${Problem} problem=${{ text: sentence(fault) }} />`)}
    ${
      boards[0].status.needs === "finding"
        ? html`<${NoBoard} board=${boards[0]} />`
        : html`${boards.map((board) => html`<${BoardCard} key=${board.name} board=${board} />`)}
            <button onClick=${() => goToStep("find")}>Add another board</button>`
    }`;
}

function OpenStep({ View }) {
  const { answer, problem } = useAnswer("api/setup/boards");
  if (!answer) return html`<${Waiting} problem=${problem} />`;
  const board = answer.boards.find(({ name }) => name === asked.get("of"));
  // The address may be an old one, of a board that has been removed since.
  if (!board && View !== Find) return html`<${List} />`;
  return html`<${View} ...${answer} board=${board} />`;
}

export function Boards() {
  const step = asked.get("step");
  return Object.keys(STEPS).includes(step)
    ? html`<${OpenStep} View=${STEPS[step]} />`
    : html`<${List} />`;
}
