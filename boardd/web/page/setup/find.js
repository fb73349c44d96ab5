// Searches every transport, and lists what could be a board.

import { fetchJson } from "../access.js";
import { HelpedButton } from "../remote/help.js";
import { html, useEffect, useState } from "../view.js";
import { AddBoard } from "./add-board.js";
import { Step, Waiting, goToStep, problemOf, sentence, useAnswer } from "./parts.js";

const TRANSPORTS = ["Serial", "Keyboard", "USB", "Bluetooth"];

/** Returns each transport's result so far, and a function that searches again. */
function useSearch() {
  const [results, setResults] = useState({});
  function search() {
    setResults({});
    for (const transport of TRANSPORTS) {
      fetchJson("api/setup/search", { transport })
        .catch((error) => ({ found: [], problem: problemOf(error).text }))
        .then((result) => setResults((earlier) => ({ ...earlier, [transport]: result })));
    }
  }
  useEffect(search, []);
  return [results, search];
}

export function Find({ board, boards }) {
  const [results, search] = useSearch();
  const { answer: kinds, problem } = useAnswer("api/setup/families");
  const [chosen, choose] = useState(null);
  const title = board ? `Another device for ${board.name}` : "Find a board";
  if (!kinds) return html`<${Step} title=${title}><${Waiting} problem=${problem} /><//>`;
  if (chosen) {
    const props = { device: chosen, families: kinds.families, board, boards };
    return html`<${AddBoard} ...${props} onBack=${() => choose(null)} />`;
  }
  const devices = TRANSPORTS.flatMap((transport) =>
    (results[transport]?.found ?? []).map((each) => ({ ...each, transport })),
  );
  const isFree = ({ added_as }) => !added_as || added_as === board?.name;
  const offer = (device) =>
    html`<${HelpedButton}
      name=${device.label}
      help=${device.transport + (device.added_as ? `. It is added already, as ${device.added_as}.` : "")}
      class="device"
      onClick=${() => (isFree(device) ? choose(device) : goToStep(""))}
    />`;
  const likely = devices.filter((each) => !each.could_be_anything);
  const others = devices.filter((each) => each.could_be_anything);
  const searching = TRANSPORTS.filter((transport) => !results[transport]);
  const faults = TRANSPORTS.filter((transport) => results[transport]?.problem);
  const unwired = { driver: "manual", families: kinds.without_a_device };
  return html`<${Step} title=${title}>
    ${likely.some(isFree) && html`<p>Choose your board.</p>`}
    ${
      !likely.some(isFree) &&
      !searching.length &&
      html`<p class="is-due">
        No new board was found. Plug it in or switch it on, close any app that is connected to it,
        and search again.
      </p>`
    }
    ${likely.map(offer)}
    ${searching.length > 0 && html`<${Waiting}>Searching: ${searching.join(", ")}<//>`}
    <button disabled=${searching.length > 0} onClick=${search}>Search again</button>
    ${
      others.length > 0 &&
      html`<details>
        <summary>Other devices, which may be no dartboard (${others.length})</summary>
        <div class="step">
          <small>A keyboard or gamepad that is added as a board stops working as one.</small>
          ${others.map(offer)}
        </div>
      </details>`
    }
    <${HelpedButton}
      name="Another kind of board"
      help="On the network, such as Autodarts, or one with no wires at all."
      class="device"
      onClick=${() => choose(unwired)}
    />
    ${faults.map((each) => html`<small>${each}: ${sentence(results[each].problem)}</small>`)}
  <//>`;
}
