// The form of a declared action, made from the schema that the state gives for it.

import { html, useState } from "../view.js";
import { label } from "../words.js";
import { Field, choicesOf, propertiesOf } from "./fields.js";
import { RoundForm } from "./round-form.js";

export const hasParameters = (action) => propertiesOf(action.parameters).length > 0;

export function ActionForm({ action, state, send }) {
  const { name, parameters: schema } = action;
  const [values, setValues] = useState({});
  async function submit(more) {
    const reply = await send({ type: "action", name, ...values, ...more });
    if (reply.ok) setValues({});
  }
  const properties = propertiesOf(schema);
  const [listKey, list] = properties.find(([, each]) => each.items?.$ref) ?? [];
  if (list) {
    const onSubmit = (darts) => submit({ [listKey]: darts });
    return html`<${RoundForm} action=${action} list=${list} state=${state} onSubmit=${onSubmit} />`;
  }
  // The main choice is a row of buttons that send at once, which saves a tap.
  const [mainKey, main] = properties.find(([key]) => key === schema.required?.[0]) ?? properties[0];
  const choices = choicesOf(mainKey, main, state);
  return html`<form onSubmit=${(event) => (event.preventDefault(), submit())}>
    ${properties
      .filter(([key]) => !choices || key !== mainKey)
      .map(
        ([key, each]) =>
          html`<${Field}
            name=${key}
            schema=${each}
            state=${state}
            value=${values[key]}
            onChange=${(value) => setValues({ ...values, [key]: value })}
          />`,
      )}
    ${
      choices
        ? html`<div class="choices are-final" role="group" aria-label=${label(mainKey)}>
            ${choices.map(
              ([choice, text]) =>
                html`<button type="button" onClick=${() => submit({ [mainKey]: choice })}>
                  ${text}
                </button>`,
            )}
          </div>`
        : html`<button class="main">${label(name)}</button>`
    }
  </form>`;
}
