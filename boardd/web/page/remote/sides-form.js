// Who plays. A side is a list of players, as the `start` command takes them.

import { fetchJson } from "../access.js";
import { html, keep, recall, useEffect, useState } from "../view.js";

const SIDES_KEPT = 16;

export const isSameName = (one, other) => one?.toLowerCase() === other.toLowerCase();

export const nameOf = ([first]) => first.team ?? first.name;

/** Typed as a name or as `Ann + Cy`, with `@ shed` after it for another board. */
export function readSide(typed) {
  const [who, board] = typed.trim().split(/\s+@\s*/);
  const names = who.split(/\s*\+\s*(?=[^+])/).filter(Boolean);
  const team = names.length > 1 ? names.join(" & ").slice(0, 64) : undefined;
  return names.map((name) => ({ name, team, board }));
}

/** A guest shows its host's state, in which a player with no board is at the host's. */
export function sidesOf({ sides, boards, bots }, here, host) {
  function boardOf(name) {
    const board = boards?.[name] ?? (bots?.[name] ? undefined : (host ?? undefined));
    return isSameName(board, here) ? undefined : board;
  }
  return sides.map((side) =>
    side.players.map((name) => ({
      name,
      team: side.players.length === 1 && side.name === name ? undefined : side.name,
      board: boardOf(name),
      bot: bots?.[name],
    })),
  );
}

const without = (some, others) =>
  some.filter((side) => !others.some((other) => isSameName(nameOf(other), nameOf(side))));

export function rememberSides(sides) {
  keep("sides", [...sides, ...without(recall("sides", []), sides)].slice(0, SIDES_KEPT));
}

export function SidesForm({ sides, setSides, typed, setTyped }) {
  const [known, setKnown] = useState([]);
  useEffect(() => {
    const asSides = (players) => players.slice(0, SIDES_KEPT).map(({ name }) => [{ name }]);
    fetchJson("api/players").then(
      (players) => setKnown(asSides(players)),
      () => {},
    );
  }, []);
  const recent = recall("sides", []);
  function addBot(event) {
    const bot = event.target.value;
    const name = /^\d+$/.test(bot) ? `Bot ${bot}` : `${bot.slice(0, 58)}'s bot`;
    if (without([[{ name }]], sides).length) setSides([...sides, [{ name, bot }]]);
    event.target.value = "";
  }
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
      ${without([...recent, ...without(known, recent)], sides)
        .slice(0, SIDES_KEPT)
        .map(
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
    <select aria-label="Add a bot" onChange=${addBot}>
      <option value="">Add a bot…</option>
      ${sides.flat().map(({ name, bot }) => !bot && html`<option value=${name}>As good as ${name}</option>`)}
      ${Array.from({ length: 18 }, (_, n) => html`<option value=${n + 1}>Rating ${n + 1}</option>`)}
    </select>
  </fieldset>`;
}
