// Sending what a person tapped, so that it acts on the game that they saw or not at all.

import { useEffect, useRef, useState } from "../view.js";
import { plainText } from "../words.js";

const PROBLEM_MS = 6000;
const WORDING = {
  stale: "The game had just moved on, so that tap did nothing.",
  // A second tap in the same state has the same `if_seq`, so only one of the two can act.
  unconfirmed: "No answer came, so that tap may still count. If the score stays, tap again.",
};
// People tap these faster than the answers come. Any other second tap is a slip.
const REPEATABLE = ["dart", "undo", "redo"];
// These mean the same whichever dart is in play, as on a board where a bot is throwing.
const REGARDLESS = ["start", "abort", "join", "leave", "substitute"];

/** Returns a text that changes whenever a dart would count in another turn. */
export function turnKey({ game_id, set, leg, round, phase, turn }) {
  return [game_id, set, leg, round, phase, turn && turn.player].join();
}

/**
 * `send` resolves to the reply. A command's own `if_seq` is of the state that it was chosen in. A
 * refusal is the `problem`, unless `placeOf` finds the field at fault a place in the sender's form.
 */
export function useCommands(link, state) {
  const [problem, setProblem] = useState(null);
  const underWay = useRef(null);
  const latestTurn = useRef();
  latestTurn.current = turnKey(state);
  useEffect(() => {
    const timer = setTimeout(() => setProblem(null), PROBLEM_MS);
    return () => clearTimeout(timer);
  }, [problem]);

  async function sendAfter(earlier, command, placeOf) {
    const before = await (earlier ?? { ok: true });
    if (!before.ok) return before;
    // A dart that had to wait never follows the game into a turn that the phone had not shown.
    const isOvertaken = command.type === "dart" && latestTurn.current !== turnKey(state);
    const seq = command.if_seq ?? (isOvertaken ? state.seq : (before.seq ?? state.seq));
    const reply = await link.send({
      ...command,
      if_seq: REGARDLESS.includes(command.type) ? null : seq,
    });
    const { error } = reply;
    const place = error?.field && placeOf?.(error.field);
    const problem = error && { place, text: WORDING[error.code] ?? plainText(error.message) };
    setProblem(place ? null : problem);
    return { ...reply, problem };
  }

  async function send(command, placeOf) {
    if (underWay.current && !REPEATABLE.includes(command.type)) return { ok: false };
    const own = (underWay.current = sendAfter(underWay.current, command, placeOf));
    const reply = await own;
    if (underWay.current === own) underWay.current = null;
    return reply;
  }

  return [send, problem?.text, () => setProblem(null)];
}

/** Keeps the refusal of a form's command for `problemAt`, until the form is changed. */
export function useFormProblem(send) {
  const [problem, setProblem] = useState(null);
  async function submit(command, placeOf) {
    const reply = await send(command, placeOf);
    setProblem(reply.problem);
    return reply;
  }
  const problemAt = (place) => (problem?.place === place ? problem : null);
  return { submit, problemAt, clear: () => setProblem(null) };
}
