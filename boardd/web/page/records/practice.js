// A player's weakest double and number, and their bests. Each has a button that starts its drill.

import { asked, fetchJson, goTo } from "../access.js";
import { Choice } from "../choice.js";
import { html, useState } from "../view.js";
import { capital, label, plainText } from "../words.js";
import { Trend } from "./charts.js";
import { Card, Facts } from "./parts.js";

function Start({ name, board, start: { game, options }, children }) {
  const [problem, setProblem] = useState("");
  const path = `api/boards/${encodeURIComponent(board)}/command`;
  const begin = () =>
    fetchJson(path, { type: "start", game, options, players: [name] }).then(
      () => goTo({ view: "", player: "", board }),
      (error) => setProblem(capital(plainText(error.message))),
    );
  return html`<button onClick=${begin}>${children}</button>
    ${problem && html`<p role="alert">${problem}</p>`}`;
}

function Bests({ drill, again }) {
  const { title, options, figure, lower_is_better: isLowerBetter, best, trend, attempts } = drill;
  const setUp = Object.entries(options).map(([key, value]) => `${label(key)}: ${label(value)}`);
  const aim = `${figure}: the ${isLowerBetter ? "lower" : "higher"} the better`;
  return html`<${Card} title=${title}>
    <p>${[aim, ...setUp].join(" · ")}</p>
    <${Facts} of=${{ best, latest: trend[trend.length - 1], played: attempts }} />
    ${trend.length > 1 && html`<${Trend} name=${figure} figures=${trend} />`} ${again}
  <//>`;
}

export function Practice({ player: { name, weakest, drills }, session: { role, boards, venue } }) {
  const known = [...boards, ...(venue ? venue.boards : [])];
  const [board, setBoard] = useState(
    known.find((each) => each === asked.get("board")) || boards[0],
  );
  const canStart = role !== "watch" && Boolean(board);
  const button = (start, text) =>
    canStart && html`<${Start} name=${name} board=${board} start=${start}>${text}<//>`;
  const choice = (each) =>
    html`<${Choice} isChosen=${each === board} onClick=${() => setBoard(each)}>${each}<//>`;
  return html`<${Card} title="What to practise">
      ${canStart && known.length > 1 && html`<div class="choices" role="group" aria-label="Board">${known.map(choice)}</div>`}
      ${Object.values(weakest).map(
        ({ text, start, offer }) =>
          html`<p>${text}</p>
            ${button(start, offer)}`,
      )}
    <//>
    ${drills.map((drill) => html`<${Bests} drill=${drill} again=${button(drill, "Try to beat it")} />`)}`;
}
