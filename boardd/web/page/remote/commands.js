// Sending what a person tapped, so that it acts on the game that they saw or not at all.

import { useEffect, useRef, useState } from "../view.js";

const PROBLEM_MS = 6000;
// People tap these faster than the answers come. Any other second tap is a slip.
const REPEATABLE = ["dart", "undo", "redo"];
// These mean the same whichever dart is in play, as on a board where a bot is throwing.
const REGARDLESS = ["start", "abort"];

export function useCommands(link, state) {
  const [problem, setProblem] = useState(null);
  const underWay = useRef(null);
  useEffect(() => {
    const timer = setTimeout(() => setProblem(null), PROBLEM_MS);
    return () => clearTimeout(timer);
  }, [problem]);

  async function sendAfter(earlier, command) {
    const before = await (earlier ?? { ok: true });
    if (!before.ok) return before;
    const isRegardless = REGARDLESS.includes(command.type);
    const reply = await link.send({
      ...command,
      if_seq: isRegardless ? undefined : (before.seq ?? state.seq),
    });
    const isStale = reply.error?.code === "stale";
    const text = isStale
      ? "The game had just moved on, so that tap did nothing."
      : reply.error?.message;
    setProblem(text ? { text: text.replace(/`/g, "") } : null);
    return reply;
  }

  /** Resolves to whether it was obeyed. */
  async function send(command) {
    if (underWay.current && !REPEATABLE.includes(command.type)) return false;
    const own = (underWay.current = sendAfter(underWay.current, command));
    const { ok } = await own;
    if (underWay.current === own) underWay.current = null;
    return ok;
  }

  return [send, problem?.text];
}
