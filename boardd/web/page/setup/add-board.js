// Names a device that was found, says what kind of board it is, and adds it.

import { propertiesOf } from "../remote/fields.js";
import { FieldProblem, Help } from "../remote/help.js";
import { html, useState } from "../view.js";
import { Problem, Step, boardPath, goToStep, kindOf, usePost } from "./parts.js";
import { Setting, asSent } from "./setting.js";

// A search recognises a board on these transports, or knows that only one driver fits.
const isCertain = ({ transport, could_be_anything, families }) =>
  families.length === 1 || (transport === "Bluetooth" && !could_be_anything);

function freeName(boards) {
  const taken = boards.filter(({ status }) => status.needs !== "finding").map(({ name }) => name);
  const names = Array.from({ length: taken.length + 1 }, (_, n) => `board${n ? n + 1 : ""}`);
  return names.find((name) => !taken.some((each) => each.toLowerCase() === name));
}

function stepAfter({ status, cannot_calibrate }, device) {
  if (status.needs === "calibrating" && !cannot_calibrate) return "calibrate";
  return device.id ? "test" : "";
}

export function AddBoard({ device, families, board, boards, onBack }) {
  const [name, setName] = useState(freeName(boards));
  const [driver, setDriver] = useState(device.driver);
  const [values, setValues] = useState({});
  const [post, problem, isBusy] = usePost();
  const fields = propertiesOf(families[driver].schema);
  const beside = (key) => (problem?.field === key ? problem : undefined);

  async function add(event) {
    event.preventDefault();
    const given = fields.filter(([key]) => values[key] !== undefined);
    const settings = Object.fromEntries(given.map(([key, it]) => [key, asSent(values[key], it)]));
    const body = { found: device.id, driver, settings };
    const added = await (board
      ? post(boardPath(board.name, "device"), body)
      : post("api/setup/boards", { ...body, name }));
    if (added) goToStep(stepAfter(added, device), added.name);
  }

  const hasItsField = ["name", ...fields.map(([key]) => key)].includes(problem?.field);
  return html`<${Step} title=${board ? `Change ${board.name}` : "Add the board"} onBack=${onBack}>
    <form class="card" onSubmit=${add}>
      ${device.label && html`<p>${device.label}</p>`}
      ${
        !board &&
        html`<label class="field is-inline">
          <span>Name</span>
          <input
            name="name"
            autocomplete="off"
            autocapitalize="off"
            aria-invalid=${Boolean(beside("name"))}
            value=${name}
            onInput=${(event) => setName(event.target.value)}
          />
          <${Help} text="Such as the room that it hangs in. Its games are kept under this name." />
          <${FieldProblem} problem=${beside("name")} />
        </label>`
      }
      ${
        isCertain(device)
          ? html`<small>${kindOf(families[driver].summary)}</small>`
          : html`<label class="field is-inline">
              <span>Kind</span>
              <select
                name="driver"
                value=${driver}
                onChange=${(event) => (setDriver(event.target.value), setValues({}))}
              >
                ${device.families.map((each) => html`<option value=${each}>${each}</option>`)}
              </select>
              <${Help} text=${kindOf(families[driver].summary)} />
              ${device.id && html`<${Help} text="If you are not sure, leave it. You test the board next." />`}
            </label>`
      }
      ${fields.map(
        ([key, schema]) =>
          html`<${Setting}
            key=${driver + key}
            name=${key}
            schema=${schema}
            value=${values[key]}
            problem=${beside(key)}
            onChange=${(value) => setValues({ ...values, [key]: value })}
          />`,
      )}
      ${!hasItsField && html`<${Problem} problem=${problem} />`}
      <button class="main" disabled=${isBusy}>
        ${board ? "Use this device" : "Add the board"}
      </button>
    </form>
  <//>`;
}
