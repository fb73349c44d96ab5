// This form enters a whole round: the player adds a dart for a side, and then ticks its details.

import { Choice } from "../choice.js";
import { html, useState } from "../view.js";
import { label, plainText } from "../words.js";
import { propertiesOf, resolved } from "./fields.js";

export function RoundForm({ action, list, state: { sides }, onSubmit }) {
  const [darts, setDarts] = useState([]);
  const [chosen, choose] = useState(-1);
  const root = action.parameters;
  const lies = propertiesOf(resolved(list.items, root), root).filter(([key]) => key !== "side");
  const nameOf = (index) => {
    const own = darts.slice(0, index + 1).filter(({ side }) => side === darts[index].side);
    return `${sides[darts[index].side].name} ${own.length}`;
  };
  const describe = (key, value) =>
    value === true ? label(key) : `${label(key)} ${key === "on" ? nameOf(value) : value}`;
  const valuesOf = (key, schema) =>
    key === "on" ? [...darts.keys()].filter((index) => index !== chosen) : (schema.enum ?? [true]);
  const toggle = (key, value) =>
    setDarts(
      darts.map((dart, index) =>
        index === chosen ? { ...dart, [key]: dart[key] === value ? undefined : value } : dart,
      ),
    );
  const add = (side) => (choose(darts.length), setDarts([...darts, { side }]));
  function remove() {
    const under = (on) => (on === chosen ? undefined : on > chosen ? on - 1 : on);
    const kept = darts.filter((_, index) => index !== chosen);
    setDarts(kept.map((dart) => ({ ...dart, on: under(dart.on) })));
    choose(-1);
  }
  const summary = (dart) =>
    lies.filter(([key]) => dart[key] !== undefined).map(([key]) => describe(key, dart[key]));

  return html`<div class="round-form">
    ${sides.map(
      ({ name }, side) =>
        html`<div class="choices side-${side}">
          <button class="add" aria-label="Add a dart for ${name}" onClick=${() => add(side)}>
            + ${name}
          </button>
          ${darts.map(
            (dart, index) =>
              dart.side === side &&
              html`<${Choice} isChosen=${index === chosen} onClick=${() => choose(index)}>
                ${summary(dart).join(", ") || "Upright"}
              <//>`,
          )}
        </div>`,
    )}
    ${
      chosen < 0
        ? html`<small>Add each dart that stuck.</small>`
        : html`<fieldset class="field">
            <legend>${nameOf(chosen)}</legend>
            <div class="choices">
              ${lies.map(([key, schema]) =>
                valuesOf(key, schema).map(
                  (value) =>
                    html`<${Choice}
                      title=${plainText(schema.description)}
                      isChosen=${darts[chosen][key] === value}
                      onClick=${() => toggle(key, value)}
                    >
                      ${describe(key, value)}
                    <//>`,
                ),
              )}
              <button onClick=${remove}>Remove</button>
            </div>
          </fieldset>`
    }
    <button class="main" onClick=${() => onSubmit(darts)}>${label(action.name)}</button>
  </div>`;
}
