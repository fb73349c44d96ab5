// What several screens read from a game's state.

export const isInPlay = ({ phase }) => phase !== "idle" && phase !== "finished";

export const isEntered = ({ options }) => options.input === "entered";

/** The thrower's side, which is the next one as soon as a dart is expected. */
export const sideUp = ({ turn, ready }) => ((ready && turn.next) || turn).side;

/** The side's score, except under X01's freeze rule, where each player has one. */
export function ownScore({ game, options, sides }, { side, player }) {
  const { score, players, detail } = sides[side];
  return game === "x01" && options.freeze ? detail.remaining[players.indexOf(player)] : score;
}

export const namesIn = ({ sides = [] }) =>
  sides.flatMap(({ name, players = [] }) => [name, ...players]);
