// The form of a declared action, made from the schema that the state gives for it.

import { html, useState } from "../view.js";
import { label } from "../words.js";
import { useFormProblem } from "./commands.js";
import { Choices, Field, choicesOf, propertiesOf } from "./fields.js";
import { Help } from "./help.js";
import { RoundForm } from "./round-form.js";

export const hasParameters = (action) => propertiesOf(action.parameters).length > 0;

export function ActionForm({ action, state, send }) {
  const { name, parameters: schema } = action;
  const [values, setValues] = useState({});
  const form = useFormProblem(send);
  async function submit(more, placeOf) {
    const reply = await form.submit({ type: "action", name, ...values, ...more }, placeOf);
    if (reply.ok) setValues({});
  }
  const properties = propertiesOf(schema);
  if (state.game === "popdarts" && name === "score_round")
    return html`<${RoundForm} action=${action} state=${state} send=${send} />`;
  // The main choice is a row of buttons that send at once, which saves a tap.
  const [mainKey, main] = properties.find(([key]) => key === schema.required?.[0]) ?? properties[0];
  const choices = choicesOf(mainKey, main, state);
  const fields = properties.filter(([key]) => !choices || key !== mainKey);
  const placeOf = (field) => fields.find(([key]) => key === field.split(".")[0])?.[0];
  return html`<form onSubmit=${(event) => (event.preventDefault(), submit({}, placeOf))}>
    <${Help} text=${action.help} />
    ${fields.map(
      ([key, each]) =>
        html`<${Field}
          key=${key}
          name=${key}
          schema=${each}
          state=${state}
          value=${values[key]}
          problem=${form.problemAt(key)}
          onChange=${(value) => (form.clear(), setValues({ ...values, [key]: value }))}
        />`,
    )}
    ${
      choices
        ? html`<${Choices}
              class="are-final"
              role="group"
              aria-label=${label(mainKey)}
              choices=${choices}
              schema=${main}
              onChoose=${(choice) => submit({ [mainKey]: choice }, placeOf)}
            />
            <${Help} text=${main.description} />`
        : html`<button class="main">${label(name)}</button>`
    }
  </form>`;
}
