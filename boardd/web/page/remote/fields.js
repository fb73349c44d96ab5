// Form fields, made from a JSON Schema.

import { namesIn } from "../state.js";
import { classes, html, useState } from "../view.js";
import { label, labelExcept, short } from "../words.js";
import { FieldProblem, Help, HelpedButton } from "./help.js";

// These parameters and options are an index into the sides.
const SIDE_KEYS = ["side", "first"];

/** Returns a property's schema, with its references followed and without its `null`. */
function resolved(property, root) {
  const chosen = property.anyOf?.find(({ type }) => type !== "null") ?? property;
  return { ...property, ...chosen, ...root.$defs?.[chosen.$ref?.split("/").pop()] };
}

export const propertiesOf = (schema, root = schema) =>
  Object.entries(schema.properties ?? {}).map(([key, each]) => [key, resolved(each, root)]);

/** Returns the values that a field can take, each with its label, or undefined if it is free. */
export function choicesOf(key, schema, { sides = [], turn } = {}) {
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
  return schema.type === "number" ? text.replace(",", ".").replace(/\s*½/, ".5") : text;
}

/** Returns the buttons of a choice, each with any line of help that the schema has for its value. */
export function Choices({ choices, schema, isChosen, onChoose, class: name = "", ...attributes }) {
  return html`<div
    class=${classes(`choices ${name}`, { "have-help": schema.help })}
    ...${attributes}
  >
    ${choices.map(
      ([choice, words]) =>
        html`<${HelpedButton}
          name=${words}
          help=${schema.help?.[choice]}
          aria-pressed=${isChosen?.(choice)}
          onClick=${() => onChoose(choice)}
        />`,
    )}
  </div>`;
}

/** An iPhone's keypads for numbers have no minus sign. */
const keypadFor = ({ type, minimum }) =>
  minimum < 0 ? undefined : { integer: "numeric", number: "decimal" }[type];

export function Field({
  name,
  caption = label(name),
  schema,
  value,
  onChange,
  state,
  problem,
  placeholder,
}) {
  // The input shows the text as it was typed, for as long as that still parses to the value.
  const [text, setText] = useState("");
  const isSwitch = schema.type === "boolean";
  const choices =
    choicesOf(name, schema, state) ?? (isSwitch && [false, true].map((is) => [is, label(is)]));
  const lines = html`<${Help} text=${schema.description} /><${FieldProblem} problem=${problem} />`;
  if (choices) {
    const usual = schema.default ?? undefined;
    const toss = name === "first" && usual === undefined ? [[undefined, "Toss"]] : [];
    return html`<div class="field is-inline" role="group" aria-label=${caption}>
      <span>${caption}</span>
      <${Choices}
        choices=${[...toss, ...choices]}
        schema=${schema}
        isChosen=${(choice) => choice === (value ?? usual)}
        onChoose=${(choice) => onChange(choice === value && usual === undefined ? undefined : choice)}
      />
      ${lines}
    </div>`;
  }
  return html`<label class="field is-inline">
    <span>${caption}</span>
    <input
      name=${name}
      inputmode=${keypadFor(schema)}
      autocomplete="off"
      aria-invalid=${Boolean(problem)}
      value=${String(parse(text, schema)) === String(value) ? text : (value ?? "")}
      placeholder=${placeholder ?? (value === null ? "None" : label(schema.default))}
      onInput=${(event) => (setText(event.target.value), onChange(parse(event.target.value, schema)))}
    />
    ${lines}
  </label>`;
}
