// Who plays. A side is a list of players, as the `start` command takes them.

import { keep, recall } from "../view.js";

const LONGEST_NAME = 64;
export const SIDES_KEPT = 16;

export const isSameName = (one, other) => one?.toLowerCase() === other.toLowerCase();

export const nameOf = ([first]) => first.team ?? first.name;

/** Shortens a name so that `ending` fits. It counts characters, as half an emoji is not text. */
const fitted = (name, ending = "") =>
  [...name].slice(0, LONGEST_NAME - ending.length).join("") + ending;

/** Typed as a name or as `Ann + Cy`, with `@ shed` after it for another board. */
export function readSide(typed) {
  const [who, board] = typed.trim().split(/\s+@\s*/);
  const names = who.split(/\s*\+\s*(?=[^+])/).filter(Boolean);
  const team = names.length > 1 ? fitted(names.join(" & ")) : undefined;
  return names.map((name) => ({ name, team, board }));
}

/** `level` is a rating, or the name of a player to match. */
export const botSide = (level) => [
  { name: /^\d+$/.test(level) ? `Bot ${level}` : fitted(level, "'s bot"), bot: level },
];

const alone = (name) => ({ name, players: [name] });

/** Returns a side without its leavers. One player who remains of a team is no team. */
function staying(side, left) {
  const players = side.players.filter((name) => !left.includes(name));
  return players.length === 1 && side.players.length > 1 ? alone(players[0]) : { ...side, players };
}

/** A guest shows its host's state, in which a player with no board is at the host's. */
export function sidesOf({ sides, boards, bots, guests = [], left = [], waiting = [] }, here, host) {
  function boardOf(name) {
    const board = boards?.[name] ?? (bots?.[name] ? undefined : (host ?? undefined));
    return isSameName(board, here) ? undefined : board;
  }
  const unseated = waiting.filter((name) => !sides.some(({ players }) => players.includes(name)));
  const present = [...sides.map((side) => staying(side, left)), ...unseated.map(alone)];
  return present
    .filter(({ players }) => players.length)
    .map((side) =>
      side.players.map((name) => ({
        name,
        team: side.players.length === 1 && side.name === name ? undefined : side.name,
        board: boardOf(name),
        bot: bots?.[name],
        guest: guests.includes(name) || undefined,
      })),
    );
}

export const without = (some, others) =>
  some.filter((side) => !others.some((other) => isSameName(nameOf(other), nameOf(side))));

export const recentSides = () => recall("sides", []);

export function rememberSides(sides) {
  keep("sides", [...sides, ...without(recentSides(), sides)].slice(0, SIDES_KEPT));
}
