// How a competition is put into words, on a TV and on a phone.

import { titleOf } from "../words.js";

export const FORMATS = {
  "single-elimination": ["Knock-out", "Lose once and you are out."],
  "double-elimination": ["Double knock-out", "Lose twice and you are out."],
  "round-robin": ["Round robin", "Everybody plays everybody, in one night or as a league."],
  groups: ["Groups, then knock-out", "The best of each group go through."],
  heats: ["Heats", "Many throw in one game, as in GG, and the best go through."],
};

const STATUSES = { called: "Called to", playing: "On" };
const NOTES = {
  walkover: "Walkover",
  withdrawal: "Walkover",
  organizer: "Entered",
  postponed: "Postponed",
  unneeded: "Not needed",
};

/** Returns a side's name or, until that is known, where it will come from. */
export const nameOf = ({ entrants }, { entrant, source = "To be decided" }) =>
  entrant === null ? source.replace("of match ", "of ") : entrants[entrant].name;

export const lineUpOf = (state, { sides }) =>
  sides.map((side) => nameOf(state, side)).join(sides.length > 2 ? ", " : " v ");

/** Returns where a match is being played, or what else is to be said of it. */
export function noteOn({ status, board, decided_by, dispute }) {
  if (dispute) return "In dispute";
  if (status in STATUSES) return `${STATUSES[status]} ${board}`;
  return NOTES[decided_by || status] || "";
}

export function factsOf(state, games) {
  const { format, game, week, weeks, finished_count, match_count } = state;
  return [
    weeks ? `League, week ${week} of ${weeks}` : FORMATS[format][0],
    titleOf(games, game),
    `${finished_count} of ${match_count} played`,
  ].join(" · ");
}

/** Returns what keeps a competition from going on, or from being up to date. */
export const troublesOf = ({ is_online, organizer, problems }) =>
  is_online
    ? Object.values(problems)
    : [
        `The machine that runs this competition, ${organizer}, is out of reach. This may be out of date.`,
      ];
