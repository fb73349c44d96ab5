// One match, and what the owner can do about it.

import { Sheet } from "../../remote/sheet.js";
import { html, useState } from "../../view.js";
import { isKnown } from "../layout.js";
import { Match } from "../parts.js";
import { nameOf } from "../words.js";
import { useCommand } from "./api.js";
import { OpenBoard } from "./my-match.js";

const Group = ({ title, children }) =>
  html`<fieldset class="field">
    <legend>${title}</legend>
    <div class="tiles">${children}</div>
  </fieldset>`;

/** Two sides have their legs entered, and more than two their places. */
function ResultForm({ state, match, correct }) {
  const [key, own, words] =
    match.sides.length > 2 ? ["ranks", "rank", "Place of"] : ["legs", "legs", "Legs won by"];
  const [figures, setFigures] = useState(match.sides.map((side) => side[own] ?? ""));
  function save(event) {
    event.preventDefault();
    correct({ [key]: figures.map(Number) });
  }
  return html`<form class="field result-form" onSubmit=${save}>
    ${match.sides.map(
      (side, index) =>
        html`<label>
          <span>${words} <bdi>${nameOf(state, side)}</bdi></span>
          <input
            type="number"
            inputmode="numeric"
            min="0"
            required
            value=${figures[index]}
            onInput=${({ target }) => setFigures(figures.map((each, at) => (at === index ? target.value : each)))}
          />
        </label>`,
    )}
    <button>${match.status === "finished" ? "Correct the result" : "Enter this result"}</button>
  </form>`;
}

function Dispute({ match: { board, sides, dispute }, correct }) {
  const { result } = dispute;
  const change = result
    ? `now gives ${(sides.length > 2 ? result.ranks : result.legs).join("–")}`
    : "has reopened this match";
  const standing = {
    ranks: sides.map(({ rank }) => rank),
    legs: sides.flatMap(({ legs }) => legs ?? []),
  };
  return html`<${Group} title="The board ${board} ${change}, but later play rests on the result.">
    <button onClick=${() => correct(standing)}>Keep the result</button>
    <button onClick=${() => correct(result)}>
      ${result ? "Take the board's" : "Play it again"}
    </button>
  <//>`;
}

function Actions({ view, state, match, boards, onClose }) {
  const [send, refusal] = useCommand(view, onClose);
  const { number, status, sides } = match;
  const button = (text, type, more) =>
    html`<button onClick=${() => send({ type, match: number, ...more })}>${text}</button>`;
  const correct = (result) => send({ type: "correct", match: number, result });
  const isOpen = status !== "finished";
  // A game that was put away at its board is called there again.
  const places = boards.filter((board) => status !== "called" || board !== match.board);
  return html`${match.dispute && html`<${Dispute} match=${match} correct=${correct} />`}
    ${
      isOpen &&
      html`<${Group} title=${status === "playing" ? "Move it, with its score, to" : "Call it to"}>
        ${places.map((board) => button(board, "move", { board }))}
        ${status !== "ready" && button("The next free board", "move")}
      <//>`
    }
    ${
      sides.length === 2 &&
      html`<${Group} title="Award a walkover to">
        ${sides.map((side) => button(nameOf(state, side), "walkover", { winner: side.entrant }))}
      <//>`
    }
    <${ResultForm} state=${state} match=${match} correct=${correct} />
    <div class="tiles">
      ${isOpen && status !== "postponed" && button("Postpone it", "postpone")}
      ${["playing", "finished"].includes(status) && button("Play it afresh", "correct", { result: null })}
    </div>
    ${refusal}`;
}

export function MatchSheet({ number, mayRun, ...props }) {
  const { state, onClose } = props;
  const match = state.matches.find((each) => each.number === number);
  // A correction can take a tie-break away while its sheet is open.
  if (!match) return null;
  const isSet = !["waiting", "unneeded"].includes(match.status);
  return html`<${Sheet} title=${match.label} onClose=${onClose}>
    <${Match} state=${state} match=${match} />
    <${OpenBoard} match=${match} />
    ${match.status === "waiting" && html`<p>It waits for ${match.sides.every(isKnown) ? "its week" : "earlier results"}.</p>`}
    ${isSet && mayRun && html`<${Actions} ...${props} match=${match} />`}
  <//>`;
}
