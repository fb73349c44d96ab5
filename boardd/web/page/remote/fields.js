// Form fields, made from a JSON Schema.

import { html } from "../view.js";
import { label } from "../words.js";

// Parameters and options that are an index into the sides.
const SIDE_KEYS = ["side", "first"];

/** A property's schema, with its references followed and without its `null`. */
export function resolved(property, root) {
  const chosen = property.anyOf?.find(({ type }) => type !== "null") ?? property;
  return { ...property, ...chosen, ...root.$defs?.[chosen.$ref?.split("/").pop()] };
}

export const propertiesOf = (schema, root = schema) =>
  Object.entries(schema.properties ?? {}).map(([key, each]) => [key, resolved(each, root)]);

/** The values that a field can take, each with its label, if they are few. */
export function choicesOf(key, schema, { sides = [], turn }) {
  if (SIDE_KEYS.includes(key) && sides.length) {
    return (schema.enum ?? [...sides.keys()]).map((index) => [index, sides[index].name]);
  }
  const named = (value) =>
    (key === "dart" && turn?.darts.find(({ n }) => n === value)?.segment) ||
    (key === "player" ? value : label(value));
  return schema.enum?.map((value) => [value, named(value)]);
}

export const plainText = (description = "") => description.replace(/`/g, "");

function parse(text, schema) {
  if (!text.trim()) return undefined;
  if (schema.type === "array") return text.split(/[\s,;]+/).filter(Boolean);
  // As typed, for the daemon to judge. Many keyboards have only a decimal comma.
  return schema.type === "number" ? text.replace(",", ".").replace("½", ".5") : text;
}

export function Field({ name, schema, value, onChange, state }) {
  const isSwitch = schema.type === "boolean";
  const choices =
    choicesOf(name, schema, state) ?? (isSwitch && [false, true].map((is) => [is, label(is)]));
  const help = html`<small>${plainText(schema.description)}</small>`;
  if (choices) {
    return html`<fieldset class="field">
      <legend>${label(name)}</legend>
      <div class="choices">
        ${choices.map(
          ([choice, text]) =>
            html`<button
              type="button"
              aria-pressed=${choice === (value ?? schema.default)}
              onClick=${() => onChange(choice === value ? undefined : choice)}
            >
              ${text}
            </button>`,
        )}
      </div>
      ${help}
    </fieldset>`;
  }
  return html`<label class="field">
    <span>${label(name)}</span>
    <input
      name=${name}
      inputmode=${{ integer: "numeric", number: "decimal" }[schema.type]}
      autocomplete="off"
      defaultValue=${value ?? ""}
      placeholder=${label(schema.default)}
      onInput=${(event) => onChange(parse(event.target.value, schema))}
    />
    ${help}
  </label>`;
}
