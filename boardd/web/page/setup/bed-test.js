// Shows what each press on a board would count as, while nothing is scored.

import { html } from "../view.js";
import { capital, partsOf, plainText, spoken } from "../words.js";
import { Progress, Stopped, useDialogue } from "./dialogue.js";
import { Step, Waiting, boardPath, goToStep, play } from "./parts.js";

const CUES = { button: "The next-player button", undo: "The undo button", takeout: "Takeout" };

/** Returns the headline, the advice under it, and the step that should come next. */
function verdict({ wait, latest: { segment, cue, code } }, canCalibrate) {
  if (wait) return [`Wait: ${plainText(wait)}`, "It goes on by itself once the board answers."];
  if (code) {
    const advice = canCalibrate ? "Calibrate the board, so that its codes are learnt." : "";
    return [`Unknown code ${code}`, `That would not score. ${advice}`, "calibrate"];
  }
  if (!segment && !cue) {
    return ["Press any bed on the real board", "It lights up here. Nothing is scored meanwhile."];
  }
  const isPlain = segment && partsOf(segment)[0] === "S";
  const heard = segment ? capital((isPlain ? "single " : "") + spoken(segment)) : CUES[cue];
  const otherwise = canCalibrate ? " If not, calibrate it." : "";
  return [heard, `If that is what you pressed, the board is ready to play.${otherwise}`, "play"];
}

function Testing({ view, board: { name, cannot_calibrate, in_file } }) {
  const [headline, advice, next] = verdict(view, !cannot_calibrate);
  const button = (step, text, onClick = () => goToStep(step, name)) =>
    html`<button class=${step === next ? "main" : ""} onClick=${onClick}>${text}</button>`;
  return html`<p class="request" role="status">${headline}</p>
    <${Progress} lit=${view.latest.segment} done=${view.seen} />
    <div class="tally">Presses heard: ${view.taps}</div>
    <p class="news">${advice}</p>
    <div class="buttons">
      ${button("play", "Play", () => play(name))}
      ${!cannot_calibrate && button("calibrate", "Calibrate")}
    </div>
    ${
      !in_file &&
      html`<small>If no press is heard, the board may be of another kind.</small>
        ${button("find", "Choose another kind")}`
    }`;
}

export function BedTest({ board }) {
  const [view, , goOn] = useDialogue(boardPath(board.name, "test"));
  function content() {
    if (view.ended) return html`<${Stopped} view=${view} onGoOn=${goOn} />`;
    if (!view.latest) return html`<${Waiting}>Connecting<//>`;
    return html`<${Testing} view=${view} board=${board} />`;
  }
  return html`<${Step} title="Test ${board.name}">${content()}<//>`;
}
