// The options and handicaps of a new game.

import { html } from "../view.js";
import { Field } from "./fields.js";
import { Handicaps } from "./handicaps.js";
import { FieldProblem } from "./help.js";
import { MedleyLegs } from "./medley-form.js";
import { asLeg, captionOf, isLegList, splitOptions } from "./options.js";
import { nameOf } from "./sides.js";

/** Returns where the form shows a refusal of a field under `options`, such as `games.1.game`. */
export function placeOfOption([key, leg, , legKey], { game, options }) {
  if (!(key in game.options.properties) || key === "first") return "options";
  if (!isLegList(game, key) || !options.games?.[leg]) return `options.${key}`;
  const isShown =
    legKey in (game.legGames[asLeg(options.games[leg]).game]?.options.properties ?? {});
  return isShown ? `leg ${leg} ${legKey}` : `leg ${leg}`;
}

export function OptionsForm({ options, setOptions, ...props }) {
  const { name, game, draft, change, problemAt } = props;
  const [main, rest] = splitOptions(game);
  const sides = draft.sides.map(({ players }) => ({ name: nameOf(players) }));
  const first = draft.sides.findIndex(({ isFirst }) => isFirst);
  const setFirst = (chosen) =>
    change({ sides: draft.sides.map((side, index) => ({ ...side, isFirst: index === chosen })) });
  function field([key, schema]) {
    const [value, onChange] =
      key === "first"
        ? [first < 0 ? undefined : first, setFirst]
        : [options[key], (value) => setOptions({ ...options, [key]: value })];
    if (key === "first" && sides.length < 2) return null;
    if (isLegList(game, key))
      return html`<${MedleyLegs} medley=${game} ...${{ schema, value, onChange, problemAt }} />`;
    return html`<${Field}
      key="${name} ${key}"
      name=${key}
      caption=${captionOf(game, key)}
      schema=${schema}
      state=${{ sides }}
      value=${value}
      problem=${problemAt(`options.${key}`)}
      onChange=${onChange}
    />`;
  }
  return html`${main.map(field)}
    <${FieldProblem} problem=${problemAt("options")} />
    <details>
      <summary>More options${game.handicap && " and handicaps"}</summary>
      ${rest.map(field)} ${game.handicap && html`<${Handicaps} ...${props} />`}
    </details>
    <button type="button" onClick=${() => setOptions({})}>Reset the options</button>`;
}
