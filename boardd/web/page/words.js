// The daemon's names, as people read and hear them.

const SPECIAL = {
  round_half: "Round ½",
  total_half: "Total ½",
  times_two: "Times Two",
  rethrow: "Re-Throw",
  ppr_80: "PPR at 80%",
  mpr_80: "MPR at 80%",
  ppr_first_nine: "First nine",
  mpr_first_nine: "First nine",
  checkout_percent: "Checkout %",
  pat: "PAT",
  apl: "APL",
  ppd: "PPD",
  ppr: "PPR",
  mpr: "MPR",
  t_bone: "T-Bone",
  two_point: "Two points",
};
const RINGS = { S: "", SI: "inner ", SO: "outer ", D: "double ", T: "treble " };
const OTHER_BEDS = { SB: "outer bull", DB: "bullseye", MISS: "miss" };

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Works like `label`, but leaves a value that is one of `names` as it was typed. */
export function labelExcept(names, value) {
  const labelOf = (part) => labelExcept(names, part);
  if (names.includes(value)) return value;
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (Array.isArray(value)) return value.map(labelOf).join(", ");
  if (value && typeof value === "object") {
    return Object.entries(value)
      .map((entry) => entry.map(labelOf).join(" "))
      .join(", ");
  }
  const text = value === null || value === undefined ? "" : String(value);
  return SPECIAL[text] || capital(text.replace(/(\D)[_-]/g, "$1 "));
}

export const label = (value) => labelExcept([], value);

/** Returns a segment's ring and number, such as ["SO", 20] or ["DB", 0]. */
export function partsOf(segment) {
  const [, ring, number] = segment.match(/^(\D*)(\d*)$/);
  return [ring, Number(number)];
}

export function spoken(segment) {
  const [ring, number] = partsOf(segment);
  return OTHER_BEDS[segment] || `${RINGS[ring]}${number}`;
}

/** Returns a bed's brief name. The outer bull goes by its worth under the game's `options`. */
export function short(segment, options = {}) {
  const names = {
    SB: ["fat", "big"].includes(options.bull) ? "50" : "25",
    DB: "Bull",
    MISS: "Miss",
  };
  return names[segment] || segment.replace(/^S[IO]?/, "");
}

export const figure = (number) => String(number).replace(/^0\.5$|\.5$/, "½");

// After the page's own way to do a thing, a message may give the command line's.
const COMMAND_LINES_WAY = /,? or with `boardd [^`]*`/g;

/** Returns a message of the daemon's for the page, without the backticks that mark names. */
export const plainText = (text = "") => text.replace(COMMAND_LINES_WAY, "").replace(/`/g, "");

export const ordinal = (place) => ["1st", "2nd", "3rd"][place - 1] || `${place}th`;

/** Returns what a side has won, such as ["1 set", "2 legs"], in a match that has several. */
export const winsOf = (side, options) =>
  ["sets", "legs"]
    .filter((units) => options[units] > 1)
    .map((units) => `${side[units]} ${side[units] === 1 ? units.slice(0, -1) : units}`);

export const dateOf = (seconds) =>
  new Date(1000 * seconds).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/**
 * Returns an award's title from the games `played`, or a label of its name if its plugin is gone.
 */
export function awardTitle(games, played, award) {
  const titles = played.flatMap((game) =>
    game in games ? Object.entries(games[game].awards) : [],
  );
  return new Map(titles).get(award) || label(award);
}

export const titleOf = (games, name) => (name in games ? games[name].title : name);

export const IGNORED_BECAUSE = {
  takeout: "darts were being pulled",
  repeat: "it looked like an echo",
  stuck: "the bed is stuck",
  startup: "the board had just connected",
  waiting: "it was another board's turn",
  deciding: "a choice was due",
};
