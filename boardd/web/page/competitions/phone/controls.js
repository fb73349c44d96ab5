// What the owner can do to an entrant, and to the whole competition.

import { fetchDeleting, goTo } from "../../access.js";
import { Sheet } from "../../remote/sheet.js";
import { Problem, problemOf } from "../../setup/parts.js";
import { html, useState } from "../../view.js";
import { pathOf, useCommand } from "./api.js";
import { BoardChoice } from "./board-choice.js";

export function EntrantSheet({ view, state, entrant, onClose }) {
  const [send, refusal] = useCommand(view, onClose);
  const { name, withdrawn } = state.entrants[entrant];
  const [type, text, help] = withdrawn
    ? ["reinstate", "Reinstate", "The walkovers that came of the withdrawal are taken back."]
    : ["withdraw", "Withdraw", "Their results stand, and their other matches become walkovers."];
  return html`<${Sheet} title=${name} onClose=${onClose}>
    <p>${help}</p>
    <button class="main" onClick=${() => send({ type, entrant })}>${text}</button>
    ${refusal}
  <//>`;
}

export function NextWeek({ view, state: { phase, week, weeks } }) {
  const [send, refusal] = useCommand(view);
  if (!(week < weeks) || phase === "finished") return null;
  return html`<button
      class=${phase === "between_weeks" ? "main" : ""}
      onClick=${() => send({ type: "open_week", week: week + 1 })}
    >
      Open week ${week + 1}
    </button>
    ${refusal}`;
}

/** A button that asks before it acts. Cancel takes its place, so a second tap there does nothing. */
function Guarded({ text, question, onSure }) {
  const [isAsking, setAsking] = useState(false);
  return html`<button onClick=${() => setAsking(!isAsking)}>${isAsking ? "Cancel" : text}</button>
    ${
      isAsking &&
      html`<p class="question" ref=${(element) => element?.scrollIntoView({ block: "nearest" })}>
        <button onClick=${onSure}>Yes, ${text.toLowerCase()}</button>
        <span role="alert">${question}</span>
      </p>`
    }`;
}

export function Controls({ view, state, boards }) {
  const [send, refusal] = useCommand(view);
  const [problem, setProblem] = useState(null);
  const remove = () =>
    fetchDeleting(pathOf(view)).then(
      () => goTo({ competition: "" }),
      (error) => setProblem(problemOf(error)),
    );
  const [type, text] =
    state.phase === "paused" ? ["resume", "Resume play"] : ["pause", "Pause: call no more matches"];
  return html`${
      state.phase !== "finished" &&
      html`<${BoardChoice}
          all=${boards}
          chosen=${state.boards}
          onChange=${(boards) => send({ type: "boards", boards })}
        />
        <button onClick=${() => send({ type })}>${text}</button>
        <${Guarded}
          text="End it now"
          question="Its results stay, and no more are taken. You can reopen it here."
          onSure=${() => send({ type: "end" })}
        />`
    }
    ${refusal}
    ${state.ended_early && html`<button onClick=${() => send({ type: "resume" })}>Reopen it</button>`}
    <${Guarded}
      text="Delete it"
      question="Its bracket and tables go for good. The games stay in the players' records."
      onSure=${remove}
    />
    <${Problem} problem=${problem} />`;
}
