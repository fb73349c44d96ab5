// What a phone asks of the daemon about one competition.

import { fetchJson } from "../../access.js";
import { Problem, usePost } from "../../setup/parts.js";
import { html, useEffect, useState } from "../../view.js";

export const pathOf = ({ id }) => `api/competitions/${encodeURIComponent(id)}`;

/** Returns the state with every match. A large league's own state lists only the current ones. */
export function useAllMatches(view) {
  const { state } = view;
  const [all, setAll] = useState([]);
  useEffect(() => {
    if (!view.is_own || state.matches.length >= state.match_count) return setAll([]);
    let isWanted = true;
    // Without an answer, the current matches are still shown.
    fetchJson(`${pathOf(view)}/matches`).then(
      ({ matches }) => isWanted && setAll(matches),
      () => {},
    );
    return () => (isWanted = false);
  }, [state.seq]);
  const byNumber = new Map([...all, ...state.matches].map((match) => [match.number, match]));
  return { ...state, matches: [...byNumber.values()] };
}

/**
 * Returns a function that sends a command, and what to show of a refusal. If the command would
 * upset later matches, that names them, and has the button that goes ahead.
 */
export function useCommand(view, onDone = () => {}) {
  const [post, problem, isBusy] = usePost();
  async function send(command) {
    if (!isBusy && (await post(`${pathOf(view)}/command`, command))) onDone();
  }
  const offers = problem?.offers ?? [];
  const refusal =
    problem &&
    html`<div class="refusal" ref=${(element) => element?.scrollIntoView({ block: "nearest" })}>
      <${Problem} problem=${problem} />
      ${offers.map(({ label, command }) => html`<button onClick=${() => send(command)}>${label}</button>`)}
    </div>`;
  return [send, refusal];
}
