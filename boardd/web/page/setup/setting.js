// One of a board's settings, as a field that is made from its schema.

import { Field } from "../remote/fields.js";
import { Help } from "../remote/help.js";
import { html } from "../view.js";
import { label } from "../words.js";
import { sentence } from "./parts.js";

/** Returns what to send for a field. A typed number is kept as one, and an empty field as null. */
export function asSent(value, schema) {
  const isNumber = ["integer", "number"].includes(schema.type) && Number.isFinite(Number(value));
  if (value === undefined || value === null) return null;
  return isNumber ? Number(value) : value;
}

export function Setting({ name, schema, value, fixed, ...props }) {
  const caption = label(name.split(".").pop()).replace(/\b(led(?=s)|url|id\b)/i, (word) =>
    word.toUpperCase(),
  );
  if (fixed) {
    const shown = value ?? schema.default;
    return html`<div class="field is-inline is-fixed" role="group" aria-label=${caption}>
      <span>${caption}</span>
      <b>${typeof shown === "string" ? shown : label(shown) || "None"}</b>
      <${Help} text=${sentence(fixed)} />
    </div>`;
  }
  // A default such as a voice's name is shown as it would be typed.
  const placeholder = typeof schema.default === "string" ? schema.default : undefined;
  return html`<${Field} ...${{ name, caption, schema, value, placeholder }} ...${props} />`;
}
