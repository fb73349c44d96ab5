// Finds one entrant's next match.

import { goTo } from "../../access.js";
import { html } from "../../view.js";
import { ordinal } from "../../words.js";
import { Match } from "../parts.js";

const OVER = ["finished", "unneeded"];

function nextMatchOf({ matches, on_now, next }, mine) {
  const queue = [...on_now, ...next];
  const turnOf = ({ number }) => (queue.includes(number) ? queue.indexOf(number) : queue.length);
  return matches
    .filter(
      ({ status, sides }) =>
        !OVER.includes(status) && sides.some(({ entrant }) => entrant === mine),
    )
    .sort((a, b) => turnOf(a) - turnOf(b))[0];
}

function adviceFor(state, { withdrawn, place }, match) {
  if (withdrawn) return "You have been withdrawn.";
  if (place) return place === 1 ? "You have won." : `You finished ${ordinal(place)}.`;
  if (state.phase === "finished") return "It is over.";
  if (!match) return "You have no match to play just now. Any further one will show here.";
  const { status, board, number, round } = match;
  const { week } = state.rounds[round];
  if (status === "called") return `Go to ${board}, and press its button to start.`;
  if (status === "playing") return `You are playing on ${board}.`;
  if (status === "postponed") return "Your match is postponed. Ask the organizer.";
  if (week > state.week) return `You play in week ${week}.`;
  const turn = state.next.indexOf(number) + 1;
  const queued = turn ? `Your match is ${ordinal(turn)} in the queue.` : "Your match comes later.";
  return `${queued} Its board will show here.`;
}

export const OpenBoard = ({ match: { status, board } }) =>
  ["called", "playing"].includes(status) &&
  html`<button class="main" onClick=${() => goTo({ view: "", board })}>Open ${board}</button>`;

export function MyMatch(props) {
  const { state, mine, setMine } = props;
  const byName = [...state.entrants.entries()].sort(([, a], [, b]) => a.name.localeCompare(b.name));
  const match = state.phase !== "finished" && nextMatchOf(state, mine);
  const choose = ({ target }) => setMine(target.value ? Number(target.value) : undefined);
  return html`<section class="card my-match">
    <select aria-label="Find my match" onChange=${choose}>
      <option value="">Find my match: choose your name</option>
      ${byName.map(([index, { name }]) => html`<option value=${index} selected=${index === mine}>${name}</option>`)}
    </select>
    ${state.entrants[mine] && html`<p><b>${adviceFor(state, state.entrants[mine], match)}</b></p>`}
    ${match && html`<${Match} ...${props} match=${match} /><${OpenBoard} match=${match} />`}
  </section>`;
}
