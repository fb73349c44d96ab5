// The game's darts so far, and putting one right.

import { Board, tapped } from "../board.js";
import { Choice } from "../choice.js";
import { html, useEffect, useState } from "../view.js";
import { IGNORED_BECAUSE, capital, plainText, short } from "../words.js";
import { Keypad } from "./keypad.js";

const PAGE_SIZE = 100;

export const isCountable = (event) => event.type === "ignored" && event.reason in IGNORED_BECAUSE;

export function Ignored({ event, state, send }) {
  return html`<button class="offer" onClick=${() => send({ type: "count", seq: event.seq })}>
    <b>Count ${short(event.segment, state.options)}</b>
    <small>Ignored: ${IGNORED_BECAUSE[event.reason]}</small>
  </button>`;
}

/** Groups the darts that were thrown between two pulls, the latest first. */
function inHands(darts) {
  const hands = [];
  for (const dart of darts) {
    if (dart.opens_hand || !hands.length) hands.unshift([]);
    hands[0].push(dart);
  }
  return hands;
}

export function History({ state, link, send, onDart }) {
  const [darts, setDarts] = useState(null);
  const [ignored, setIgnored] = useState([]);
  useEffect(() => {
    link.send({ type: "darts" }).then((reply) => setDarts(reply.darts ?? []));
    const since = Math.max(state.game_id, state.seq - PAGE_SIZE / 2);
    link.send({ type: "events", since }).then(({ events = [] }) => {
      setIgnored(events.filter(isCountable).slice(-4).reverse());
    });
  }, [state.seq]);
  if (!darts) return null;
  async function showEarlier() {
    const reply = await link.send({
      type: "darts",
      since: Math.max(0, darts[0].n - 1 - PAGE_SIZE),
    });
    setDarts([...(reply.darts ?? []).filter(({ n }) => n < darts[0].n), ...darts]);
  }
  const hands = inHands(darts);
  const hasLegs = state.medley || state.options.legs > 1 || state.options.sets > 1;
  const isLastOfLeg = (index) => !index || hands[index - 1][0].leg !== hands[index][0].leg;
  const advice = onDart
    ? "Tap a dart to put it right."
    : "Only the owner can change this match now.";
  const ofTheMatch = state.options.sets > 1 ? " of the match" : "";
  return html`
    ${onDart && ignored.map((event) => html`<${Ignored} event=${event} state=${state} send=${send} />`)}
    <small>${darts.length ? advice : "No dart has been thrown."}</small>
    ${hands.map(
      (turn, index) =>
        html`${hasLegs && isLastOfLeg(index) && html`<h3 class="past-leg">Leg ${turn[0].leg}${ofTheMatch}</h3>`}
          <div class="past-turn side-${turn[0].side}">
            <span>${turn[0].player}${turn[0].cork && ", cork"}</span>
            <div class="choices">
              ${turn.map(
                (dart) =>
                  html`<button
                    class=${dart.counted ? "" : "is-void"}
                    aria-label="Correct dart ${dart.n}, ${short(dart.segment, state.options)}"
                    disabled=${!onDart}
                    onClick=${() => onDart(dart)}
                  >
                    ${short(dart.segment, state.options)}
                  </button>`,
              )}
            </div>
          </div>`,
    )}
    ${darts[0]?.n > 1 && html`<button onClick=${showEarlier}>Earlier darts</button>`}
  `;
}

/** Says why a repair was refused, and has a button for each that would work. */
function Offers({ message, offers, seq, send, onBack }) {
  return html`<div class="offers">
    <p role="alert">${capital(plainText(message))}.</p>
    ${offers.map(
      ({ label, command }) =>
        html`<button onClick=${() => send({ ...command, if_seq: seq })}>${label}</button>`,
    )}
    <button onClick=${onBack}>Leave it as it is</button>
  </div>`;
}

export function Repair({ dart, state, send }) {
  const [type, setType] = useState("correct");
  const [usesBoard, setBoard] = useState(false);
  const [refusal, setRefusal] = useState(null);
  async function repair(type, more) {
    // A refusal that is about the `dart` is shown here, above its offers.
    const { error } = await send({ type, dart: dart.n, ...more }, (field) => field === "dart");
    if (error && error.field === "dart") setRefusal({ offers: [], ...error, seq: state.seq });
  }
  if (refusal)
    return html`<${Offers} ...${refusal} send=${send} onBack=${() => setRefusal(null)} />`;
  const mode = (kind, text) =>
    html`<${Choice} isChosen=${type === kind} onClick=${() => setType(kind)}>${text}<//>`;
  return html`
    <div class="choices">
      <button onClick=${() => repair("remove")}>Nobody threw it</button>
      <button onClick=${() => repair("split_turn")}>It was the next player's</button>
    </div>
    <div class="choices">
      ${mode("correct", "It really was")} ${mode("insert", "Before it came")}
    </div>
    ${
      usesBoard
        ? html`<${Board}
            darts=${[dart]}
            onTap=${(event) => tapped(event).segment && repair(type, tapped(event))}
          />`
        : html`<${Keypad} options=${state.options} onDart=${(chosen) => repair(type, chosen)} />`
    }
    <${Choice} isChosen=${usesBoard} onClick=${() => setBoard(!usesBoard)}>On the drawn board<//>
    <button onClick=${() => repair(type, { segment: "MISS" })}>Miss</button>
  `;
}
