// What several screens read from a game's state.

export const isInPlay = ({ phase }) => phase !== "idle" && phase !== "finished";

export const isEntered = ({ options }) => options.input === "entered";

/** Returns the thrower's side. In a takeout, it is the next side once the board is ready. */
export const sideUp = ({ turn, ready }) => ((ready && turn.next) || turn).side;

/** Returns the side that a screen picks out: the one that is up, or at the end the winner. */
export const sideInFocus = (state) => (state.phase === "finished" ? state.winner : sideUp(state));

/** Returns the side's score or, under X01's freeze rule, the player's own. */
export function ownScore({ game, options, sides }, { side, player }) {
  const { score, players, detail } = sides[side];
  return game === "x01" && options.freeze ? detail.remaining[players.indexOf(player)] : score;
}

export const hasLeft = ({ left = [] }, player) => left.includes(player);

export const hasSideLeft = (state, index) =>
  state.sides[index].players.every((player) => hasLeft(state, player));

export const namesIn = ({ sides = [] }) =>
  sides.flatMap(({ name, players = [] }) => [name, ...players]);

/** Every side has a rank once a leg is over, whether or not the match is. */
export const isLegOver = ({ sides }) => sides.every(({ rank }) => rank !== null);

/** Once its cork is won, an entered game needs its own picture for the first entry. */
export const showsCork = (state) =>
  Boolean(state.cork) && !(isEntered(state) && state.phase === "takeout");
