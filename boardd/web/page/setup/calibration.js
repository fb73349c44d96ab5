// Learns a board's codes, by lighting each bed on the picture for a person to tap on the board.

import { html, useState } from "../view.js";
import { plainText } from "../words.js";
import { Progress, Stopped, isBed, useDialogue } from "./dialogue.js";
import { Step, Waiting, boardPath, goToStep, play } from "./parts.js";

function Done({ name }) {
  return html`<p class="is-well" role="status">The board is calibrated, and its darts count.</p>
    <button class="main" onClick=${() => play(name)}>Play</button>
    <button onClick=${() => goToStep("test", name)}>Test beds</button>`;
}

function Asking({ view, send, board }) {
  const [isAsking, setAsking] = useState(false);
  const { request, marked, learnt, news, done, total } = view;
  const action = (name, text, needsAStep = true) =>
    html`<button disabled=${needsAStep && !done} onClick=${() => (setAsking(false), send(name))}>
      ${text}
    </button>`;
  return html`<p class="request" role="status">${plainText(request)}</p>
    <${Progress} lit=${marked} done=${learnt} />
    <div class="tally"><progress max=${total} value=${done} /> ${done} of ${total}</div>
    <p class="news">
      ${plainText(news) || (isBed(marked) && "Press the lit bed on the real board, and let go.")}
    </p>
    <div class="buttons">
      ${action("back", "Go back")} ${action("skip", "Skip", false)}
      ${action("noise", "I tapped nothing")}
    </div>
    <small>
      Skip a dead bed, or a button that the board lacks. If a step goes by on its own, say that you
      tapped nothing. Your taps are kept if you leave, or if the phone locks. If no tap is heard,
      the board may be of another kind.
    </small>
    <div class="buttons">
      ${
        isAsking
          ? action("afresh", "Forget these taps")
          : html`<button disabled=${!done} onClick=${() => setAsking(true)}>Start again</button>`
      }
      ${!board.in_file && html`<button onClick=${() => goToStep("find", board.name)}>Choose another kind</button>`}
    </div>`;
}

export function Calibration({ board }) {
  const { name } = board;
  const [view, send, goOn] = useDialogue(boardPath(name, "calibration"));
  function content() {
    if (view.ended === "done") return html`<${Done} name=${name} />`;
    if (view.ended) return html`<${Stopped} view=${view} onGoOn=${goOn} />`;
    if (!view.request) return html`<${Waiting}>Connecting<//>`;
    return html`<${Asking} view=${view} send=${send} board=${board} />`;
  }
  return html`<${Step} title="Calibrate ${name}">${content()}<//>`;
}
