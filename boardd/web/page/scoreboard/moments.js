// Shows a call's headline large for a moment, and gives its words to screen readers.

import { switchCaller, tryCaller, useCalls } from "../caller.js";
import { Choice } from "../choice.js";
import { html, useEffect, useState } from "../view.js";

const SHOWN_MS = 1900;

export function CallerSwitch({ isOn, setOn }) {
  const toggle = () => {
    setOn(!isOn);
    if (!isOn) tryCaller();
  };
  return html`<${Choice} isChosen=${isOn} onClick=${toggle}>Caller<//>`;
}

export function Moments({ events, hasCaller }) {
  const [moment, setMoment] = useState(null);
  const [called, setCalled] = useState("");
  useCalls(({ seq, text, headline }) => {
    if (text) setCalled(text);
    if (headline) setMoment({ ...headline, key: seq });
  });
  useEffect(() => switchCaller(hasCaller), [hasCaller]);
  useEffect(() => {
    const isOutdated = events.some(({ type }) => ["undo", "revise", "started"].includes(type));
    if (isOutdated) setMoment((shown) => (shown && shown.key >= events[0].seq ? shown : null));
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
