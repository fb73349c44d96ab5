// Cuts a competition into parts that can each be read from across a room.

import { nameOf } from "./words.js";

const SECTIONS = [
  ["Knock-out", ["knock-out"]],
  ["Winners' side", ["winners", "final"]],
  ["Losers' side", ["losers"]],
];
const TABLE_COLUMNS = { played: "P", won: "W", drawn: "D", lost: "L" };

export const matchesOf = ({ matches }, numbers) =>
  numbers.map((wanted) => matches.find(({ number }) => number === wanted)).filter(Boolean);

export const isKnown = ({ entrant }) => entrant !== null;

/** Shares items out in order, so that no share with more than one costs over `room`. */
export function pack(items, room, costOf = () => 1) {
  const shares = [];
  let left = 0;
  for (const item of items) {
    if (costOf(item) > left) {
      shares.push([]);
      left = room;
    }
    shares[shares.length - 1].push(item);
    left -= costOf(item);
  }
  return shares;
}

/** Returns each side of the bracket, with its `title`, its `matches` and their `rounds`. */
export function bracketsOf(state) {
  return SECTIONS.map(([title, stages]) => {
    const matches = state.matches.filter(
      ({ round, status, tie_break }) =>
        stages.includes(state.rounds[round].stage) && status !== "unneeded" && !tie_break,
    );
    const rounds = [...new Set(matches.map(({ round }) => round))].sort((a, b) => a - b);
    return { title, matches, rounds };
  }).filter(({ matches }) => matches.length);
}

/** Returns the matches of these rounds as trees. Each has its `match`, `feeders` and `rows`. */
export function treesOf(matches, rounds) {
  const shown = matches.filter(({ round }) => rounds.includes(round));
  const sourcesOf = ({ sides }) => [...new Set(sides.map((side) => side.from_match))];
  function treeOf(match) {
    const feeders = matchesOf({ matches: shown }, sourcesOf(match)).map(treeOf);
    return { match, feeders, rows: rowsOf(feeders) || 1 };
  }
  const feeding = shown.flatMap(sourcesOf);
  return shown.filter(({ number }) => !feeding.includes(number)).map(treeOf);
}

export const rowsOf = (trees) => trees.reduce((sum, { rows }) => sum + rows, 0);

/** Returns each match of the trees with its `row`, which is level with the middle of its feeders. */
export function placed(trees, top = 0) {
  return trees.flatMap(({ match, feeders, rows }, index) => {
    const start = top + rowsOf(trees.slice(0, index));
    const earlier = placed(feeders, start);
    const from = earlier.filter((each) => feeders.some((tree) => tree.match === each.match));
    const row = from.length ? (from[0].row + from[from.length - 1].row) / 2 : start + rows / 2;
    return [...earlier, { match, row, from }];
  });
}

/**
 * Returns a bracket in parts of a few rounds. The last reaches back as far as it can. A part
 * `isReached` once somebody is in a round that no earlier part has.
 */
export function partsOf({ matches, rounds }, mostRows, mostColumns) {
  const fits = (some) =>
    some.length <= mostColumns && treesOf(matches, some).every(({ rows }) => rows <= mostRows);
  const parts = [];
  for (let to = 0; to < rounds.length;) {
    const first = rounds[to];
    let from = to++;
    const isReached = ({ match }) => match.round >= first && match.sides.some(isKnown);
    while (to < rounds.length && fits(rounds.slice(from, to + 1))) to++;
    while (to === rounds.length && from > 0 && fits(rounds.slice(from - 1))) from--;
    const some = rounds.slice(from, to);
    for (const trees of pack(treesOf(matches, some), mostRows, ({ rows }) => rows)) {
      parts.push({ rounds: some, trees, isReached: placed(trees).some(isReached) });
    }
  }
  return parts;
}

// A list has a `title`, the `columns` of its figures, and `rows`, each with an `entrant`.

export function tablesOf({ tables, entrants }) {
  const hasDraws = tables.some(({ rows }) => rows.some(({ drawn }) => drawn));
  const keys = Object.keys(TABLE_COLUMNS).filter((key) => hasDraws || key !== "drawn");
  return tables.map(({ label, advance, rows }) => ({
    title: label,
    columns: [...keys.map((key) => TABLE_COLUMNS[key]), "Legs"],
    rows: rows.map((row, index) => ({
      ...row,
      name: entrants[row.entrant].name,
      figures: [...keys.map((key) => row[key]), `${row.legs_won}–${row.legs_lost}`],
      isAhead: index < advance && row.played > 0,
    })),
  }));
}

export function heatsOf(state) {
  const heats = state.matches.filter(
    ({ round, sides }) => state.rounds[round].stage === "heats" && sides.some(isKnown),
  );
  return heats.map((match) => ({
    title: match.label,
    columns: [],
    rows: match.sides
      .map((side) => ({ ...side, place: side.rank, name: nameOf(state, side), figures: [] }))
      .sort((a, b) => (a.place || 0) - (b.place || 0)),
  }));
}

export function placesOf({ entrants }) {
  const rows = entrants
    .map(({ name, place }, entrant) => ({
      entrant,
      name,
      place,
      figures: [],
      isAhead: place === 1,
    }))
    .filter(({ place }) => place)
    .sort((a, b) => a.place - b.place || a.entrant - b.entrant);
  return { title: "Final places", columns: [], rows };
}
