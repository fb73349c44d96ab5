// A bust, a win or a touchdown, shown large for a moment and called aloud.

import { Choice } from "../choice.js";
import { html, useEffect, useState } from "../view.js";
import { awardTitle, label, spoken } from "../words.js";

const SHOWN_MS = 1900;
const QUIET_CALLS = ["first_down", "heal", "round", "toss", "recovery"];

const awardsOf = (turn, state, games) =>
  turn.awards.map((award) => awardTitle(games, [state.game], award));

function momentOf(event, state, games) {
  const { name } = state.sides["winner" in event ? event.winner : event.side] || {};
  switch (event.type) {
    case "bust":
      return { kind: "bust", text: "Bust", name: event.player };
    case "leg":
      return { kind: "win", text: name ? (event.won_set ? "Set" : "Leg") : "Leg drawn", name };
    case "finished":
      return { kind: "win", text: name ? "Game shot" : "A draw", name };
    case "turn":
      return event.awards.length
        ? { kind: "call", text: awardsOf(event, state, games).join(", "), name }
        : null;
    case "call":
      return QUIET_CALLS.includes(event.call)
        ? null
        : { kind: "call", text: label(event.call), name };
    default:
      return null;
  }
}

function callFor(event, state, games) {
  if (event.type === "turn") {
    const sum = event.marks ? `${event.marks} marks` : event.total && `Total, ${event.total}`;
    return [event.darts.length !== 1 && sum, ...awardsOf(event, state, games)]
      .filter(Boolean)
      .join(". ");
  }
  const moment = momentOf(event, state, games);
  if (moment) return [moment.text, moment.name].filter(Boolean).join(", ");
  if (event.message) return event.message;
  if (event.type === "dart") return spoken(event.segment);
  return null;
}

/** The game's own words follow a declaration, and begin each turn or choice. */
function wordsAfter(events, { phase, prompt, recap }) {
  const has = (wanted) => events.some(({ type }) => type === wanted);
  const isExplained = has("action") || (has("dart") && phase === "deciding");
  return [isExplained && recap, (isExplained || has("next")) && prompt];
}

const canSpeak = "speechSynthesis" in window;

function say(text) {
  // If speech has fallen behind the game, whatever is queued is dropped.
  if (speechSynthesis.pending) speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: "en-GB" }));
}

export function CallerSwitch({ isOn, setOn }) {
  const toggle = () => {
    setOn(!isOn);
    // Browsers speak only once a tap has asked them to.
    if (!isOn) say("Game on");
  };
  return canSpeak && html`<${Choice} isChosen=${isOn} onClick=${toggle}>Caller<//>`;
}

export function Moments({ events, state, games, hasCaller }) {
  const [moment, setMoment] = useState(null);
  const [called, setCalled] = useState("");
  useEffect(() => {
    const latest = events
      .map((event) => momentOf(event, state, games))
      .filter(Boolean)
      .pop();
    if (events.some(({ type }) => ["undo", "revise", "started"].includes(type))) setMoment(null);
    if (latest) setMoment({ ...latest, key: events[0].seq });
    const calls = events
      .map((event) => callFor(event, state, games))
      .concat(wordsAfter(events, state))
      .filter(Boolean)
      .map((call) => call.replace(/\.$/, ""))
      .join(". ");
    if (calls) setCalled(calls);
    if (calls && hasCaller) say(calls);
  }, [events]);
  useEffect(() => {
    const timer = setTimeout(() => setMoment(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [moment]);
  return html`
    <p class="unseen" aria-live="polite">${called}</p>
    ${
      moment &&
      html`<div key=${moment.key} class="moment is-${moment.kind}" aria-hidden="true">
        <strong>${moment.text}</strong><span>${moment.name}</span>
      </div>`
    }
  `;
}
