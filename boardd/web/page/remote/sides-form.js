// Who plays. A side is a list of players, as the `start` command takes them.

import { html, keep, recall } from "../view.js";

const SIDES_KEPT = 16;

export const nameOf = ([first]) => first.team ?? first.name;

/** Typed as a name or as `Ann + Cy`, with `@ shed` after it for another board. */
export function readSide(typed) {
  const [who, board] = typed.trim().split(/\s+@\s*/);
  const names = who.split(/\s*\+\s*(?=[^+])/).filter(Boolean);
  const team = names.length > 1 ? names.join(" & ").slice(0, 64) : undefined;
  return names.map((name) => ({ name, team, board }));
}

export const sidesOf = ({ sides, boards }) =>
  sides.map((side) =>
    side.players.map((name) => ({
      name,
      team: side.name === name ? undefined : side.name,
      board: boards?.[name],
    })),
  );

const without = (some, others) =>
  some.filter(
    (side) => !others.some((other) => nameOf(other).toLowerCase() === nameOf(side).toLowerCase()),
  );

export function rememberSides(sides) {
  keep("sides", [...sides, ...without(recall("sides", []), sides)].slice(0, SIDES_KEPT));
}

export function SidesForm({ sides, setSides, typed, setTyped }) {
  const add = (side) => (side.length && setSides([...sides, side]), setTyped(""));
  const text = (side) => nameOf(side) + (side[0].board ? ` @ ${side[0].board}` : "");
  return html`<fieldset class="field">
    <legend>Players, in throwing order</legend>
    <div class="choices">
      ${sides.map(
        (side, index) =>
          html`<button
            type="button"
            class="player side-${index}"
            aria-label="Remove ${text(side)}"
            onClick=${() => setSides(without(sides, [side]))}
          >
            ${text(side)} ✕
          </button>`,
      )}
      ${without(recall("sides", []), sides).map(
        (side) =>
          html`<button type="button" aria-label="Add ${text(side)}" onClick=${() => add(side)}>
            + ${text(side)}
          </button>`,
      )}
    </div>
    <div class="with-button">
      <input
        aria-label="Name"
        placeholder="A name, or Ann + Cy for a team"
        autocomplete="off"
        enterkeyhint="next"
        value=${typed}
        onInput=${(event) => setTyped(event.target.value)}
        onKeyDown=${(event) => event.key === "Enter" && (event.preventDefault(), add(readSide(typed)))}
      />
      <button type="button" onClick=${() => add(readSide(typed))}>Add</button>
    </div>
  </fieldset>`;
}
