// The game's darts so far, and putting one right.

import { Board, tapped } from "../board.js";
import { Choice } from "../choice.js";
import { html, useEffect, useState } from "../view.js";
import { IGNORED_BECAUSE, short } from "../words.js";
import { Keypad } from "./keypad.js";

const PAGE_SIZE = 100;

export const isCountable = (event) => event.type === "ignored" && event.reason in IGNORED_BECAUSE;

export function Ignored({ event, send }) {
  return html`<button class="ignored" onClick=${() => send({ type: "count", seq: event.seq })}>
    <b>Count ${short(event.segment)}</b> <small>Ignored: ${IGNORED_BECAUSE[event.reason]}</small>
  </button>`;
}

function inThrees(darts) {
  const turns = [];
  for (const dart of darts) {
    if (turns[0]?.[0].player !== dart.player || turns[0].length === 3) turns.unshift([]);
    turns[0].push(dart);
  }
  return turns;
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
  return html`
    ${ignored.map((event) => html`<${Ignored} event=${event} send=${send} />`)}
    <small>${darts.length ? "Tap a dart to put it right." : "No dart has been thrown."}</small>
    ${inThrees(darts).map(
      (turn) =>
        html`<div class="past-turn side-${turn[0].side}">
          <span>${turn[0].player}</span>
          <div class="choices">
            ${turn.map(
              (dart) =>
                html`<button
                  class=${dart.counted ? "" : "is-void"}
                  aria-label="Correct dart ${dart.n}, ${short(dart.segment)}"
                  onClick=${() => onDart(dart)}
                >
                  ${short(dart.segment)}
                </button>`,
            )}
          </div>
        </div>`,
    )}
    ${darts[0]?.n > 1 && html`<button onClick=${showEarlier}>Earlier darts</button>`}
  `;
}

export function Repair({ dart, send }) {
  const [type, setType] = useState("correct");
  const [usesBoard, setBoard] = useState(false);
  const repair = (type, more) => send({ type, dart: dart.n, ...more });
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
        : html`<${Keypad} onDart=${(chosen) => repair(type, chosen)} />`
    }
    <${Choice} isChosen=${usesBoard} onClick=${() => setBoard(!usesBoard)}>On the drawn board<//>
    <button onClick=${() => repair(type, { segment: "MISS" })}>Miss</button>
  `;
}
