// Form fields, made from a JSON Schema.

import { Choice } from "../choice.js";
import { namesIn } from "../state.js";
import { html, useState } from "../view.js";
import { label, labelExcept, plainText, short } from "../words.js";

// These parameters and options are an index into the sides.
const SIDE_KEYS = ["side", "first"];

/** Returns a property's schema, with its references followed and without its `null`. */
export function resolved(property, root) {
  const chosen = property.anyOf?.find(({ type }) => type !== "null") ?? property;
  return { ...property, ...chosen, ...root.$defs?.[chosen.$ref?.split("/").pop()] };
}

export const propertiesOf = (schema, root = schema) =>
  Object.entries(schema.properties ?? {}).map(([key, each]) => [key, resolved(each, root)]);

/** Returns the values that a field can take, each with its label, or undefined if it is free. */
export function choicesOf(key, schema, { sides = [], turn }) {
  if (SIDE_KEYS.includes(key) && sides.length) {
    return (schema.enum ?? [...sides.keys()]).map((index) => [index, sides[index].name]);
  }
  function named(value) {
    const place = key === "dart" ? turn.darts.findIndex(({ n }) => n === value) : -1;
    if (place >= 0) return `${place + 1}: ${short(turn.darts[place].segment)}`;
    return labelExcept(namesIn({ sides }), value);
  }
  return schema.enum?.map((value) => [value, named(value)]);
}

function parse(text, schema) {
  if (!text.trim()) return undefined;
  if (schema.type === "array") return text.split(/[\s,;]+/).filter(Boolean);
  // The daemon validates the text. A comma becomes a point, as many keyboards have only a comma.
  return schema.type === "number" ? text.replace(",", ".").replace("½", ".5") : text;
}

export function Field({ name, caption = label(name), schema, value, onChange, state }) {
  // The input shows the text as it was typed, for as long as that still parses to the value.
  const [text, setText] = useState("");
  const isSwitch = schema.type === "boolean";
  const choices =
    choicesOf(name, schema, state) ?? (isSwitch && [false, true].map((is) => [is, label(is)]));
  const help = html`<small>${plainText(schema.description)}</small>`;
  if (choices) {
    return html`<fieldset class="field">
      <legend>${caption}</legend>
      <div class="choices">
        ${choices.map(
          ([choice, words]) =>
            html`<${Choice}
              isChosen=${choice === (value ?? schema.default)}
              onClick=${() => onChange(choice === value ? undefined : choice)}
            >
              ${words}
            <//>`,
        )}
      </div>
      ${help}
    </fieldset>`;
  }
  return html`<label class="field">
    <span>${caption}</span>
    <input
      name=${name}
      inputmode=${{ integer: "numeric", number: "decimal" }[schema.type]}
      autocomplete="off"
      value=${String(parse(text, schema)) === String(value) ? text : (value ?? "")}
      placeholder=${label(schema.default)}
      onInput=${(event) => (setText(event.target.value), onChange(parse(event.target.value, schema)))}
    />
    ${help}
  </label>`;
}
