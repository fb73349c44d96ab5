// Shows for a few seconds how the referee read a hit or a press, so that nobody has to wonder.

import { html, useEffect, useState } from "../view.js";
import { capital, IGNORED_BECAUSE, spoken } from "../words.js";

const SHOWN_MS = 6000;

function remarkOn(event, state, showsIgnored) {
  if (event.message) return { text: event.message, isChange: true };
  if (event.again_is_a_miss)
    return { text: `${state.turn.player} is up already. If that dart missed, press again.` };
  if (event.type === "next_ignored" && state.phase === "throwing")
    return { text: `${state.turn.player} is up already, so nobody was skipped.` };
  const why = showsIgnored && event.type === "ignored" && IGNORED_BECAUSE[event.reason];
  // An echo needs no remark: most boards make them, and the dart itself has scored.
  if (!why || event.reason === "repeat") return null;
  return { text: `${capital(spoken(event.segment))} ignored: ${why}.` };
}

export function Remarks({ events, state, showsIgnored }) {
  const [remark, setRemark] = useState(null);
  useEffect(() => {
    const remarks = events.map((event) => remarkOn(event, state, showsIgnored)).filter(Boolean);
    const latest = remarks.find(({ isChange }) => isChange) || remarks.pop();
    const isOutdated = events.some(({ type }) => ["undo", "count", "started"].includes(type));
    if (latest || isOutdated) setRemark(latest);
  }, [events]);
  useEffect(() => {
    const timer = setTimeout(() => setRemark(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [remark]);
  const { text, isChange } = remark || {};
  return html`<div class="remarks">
    <p class="remark ${isChange ? "is-change" : ""}" role="status">${text}</p>
  </div>`;
}
