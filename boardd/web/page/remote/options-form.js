// The options and handicaps of a new game.

import { Choice } from "../choice.js";
import { html } from "../view.js";
import { Field } from "./fields.js";
import { FieldProblem, Help } from "./help.js";
import { captionOf, splitOptions } from "./options.js";
import { nameOf } from "./sides.js";

const EVEN_HELP = "Even it up works the handicaps out from the players' ratings.";

function Handicaps({ name, game, draft: { sides, isEven }, change, problemAt }) {
  const seats = sides.flatMap((side) => side.players.map((_, place) => [side, place]));
  function field([side, place], index) {
    const own = side.handicaps?.[name];
    const withValue = (value) => ({
      ...side,
      handicaps: { ...side.handicaps, [name]: { ...own, [place]: value } },
    });
    return html`<${Field}
      name="handicap"
      caption="${side.players[place].name}'s handicap"
      schema=${{ type: "integer", default: 0 }}
      value=${own?.[place]}
      problem=${problemAt(`handicap ${index}`)}
      onChange=${(value) =>
        change({ sides: sides.map((each) => (each === side ? withValue(value) : each)) })}
    />`;
  }
  return html`<fieldset class="field handicaps">
    <legend>Handicaps</legend>
    <${Help} text="${game.handicap} ${EVEN_HELP}" />
    <${Choice} isChosen=${Boolean(isEven)} onClick=${() => change({ isEven: !isEven })}>
      Even it up
    <//>
    ${!isEven && seats.map(field)}
  </fieldset>`;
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
