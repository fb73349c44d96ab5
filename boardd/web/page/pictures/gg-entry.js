// The scorekeeper's control for GG with a string.

import { Choice } from "../choice.js";
import { html, useState } from "../view.js";
import { figure } from "../words.js";

function NewLength({ caption, measure }) {
  const [text, setText] = useState("");
  const [problem, setProblem] = useState(null);
  const type = (typed) => (setText(typed), setProblem(null));
  async function submit(event) {
    event.preventDefault();
    // The daemon reads the text, so the page takes whatever every other interface does.
    const reply = await measure({ inches: text.trim() || null }, () => "inches");
    setProblem(reply.problem);
  }
  return html`<form class="length" onSubmit=${submit}>
    <label for="inches" class=${problem ? "is-refused" : ""} aria-live="polite">
      ${problem ? problem.text : caption}
    </label>
    <input
      id="inches"
      inputmode="decimal"
      autocomplete="off"
      value=${text}
      onInput=${(event) => type(event.target.value)}
    />
    <button type="button" onClick=${() => type(`${text.replace("½", "")}½`)}>½</button>
    <button class="main">Measure</button>
  </form>`;
}

/**
 * Once a turn has its length there is no field, so the next player's cannot be typed over it. A
 * new length is asked for on a sheet, which covers Lock until it has been sent or given up.
 */
export function Entry({ state, action, send, open }) {
  const { detail, turn, seq } = state;
  const measure = (values, placeOf) =>
    send({ type: "action", name: action.name, ...values }, placeOf);
  const caption = `${turn.player}'s string, in inches`;
  // eslint-disable-next-line es-x/no-symbol-prototype-description -- This one is a schema's.
  const penalty = action.parameters.properties.off_board.description;
  const known = () =>
    html`<div class="length">
      <span>${caption}</span>
      <b>${figure(detail.length)}″</b>
      <button
        class=${detail.measure_again ? "main" : ""}
        onClick=${() => open({ kind: "action", action, seq })}
      >
        Measure again
      </button>
    </div>`;
  return html`<div class="string-entry">
    ${
      detail.length === null
        ? html`<${NewLength} key=${turn.side} caption=${caption} measure=${measure} />`
        : known()
    }
    <div class="off-board">
      <${Choice}
        isChosen=${detail.off_board}
        onClick=${() => measure({ off_board: !detail.off_board })}
      >
        Off board
      <//>
      <small>${penalty}</small>
    </div>
  </div>`;
}
