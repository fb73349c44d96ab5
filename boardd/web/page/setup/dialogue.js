// Borrows a board from play for as long as this page is in sight.

import { openSocket } from "../access.js";
import { Board } from "../board.js";
import { drawnBeds, pathOf } from "../geometry.js";
import { html, useEffect, useRef, useState } from "../view.js";
import { sentence } from "./parts.js";

const RETRY_MS = 1000;
// The daemon says something every five seconds.
const SILENCE_MS = 12000;
const PAUSES = {
  idle: "Nothing new was tapped for a while, so the board is back in play.",
  taken: "Another screen has taken over, or the board's settings have changed.",
};

export const isBed = (step) => /^(S[IO]?|D|T)\d+$|^[SD]B$/.test(step);

/** Returns the daemon's latest view, a function that sends an action, and one that starts again. */
export function useDialogue(path) {
  const [view, setView] = useState({});
  const [run, setRun] = useState(0);
  const socket = useRef();
  useEffect(() => {
    let timer;
    let hasEnded = false;
    function close() {
      clearTimeout(timer);
      if (!socket.current) return;
      socket.current.onclose = socket.current.onmessage = null;
      socket.current.close();
      socket.current = null;
    }
    function retry() {
      close();
      setView({});
      timer = setTimeout(open, RETRY_MS);
    }
    function open() {
      close();
      if (hasEnded) return;
      setView({});
      if (document.hidden) return;
      socket.current = openSocket(path);
      socket.current.onclose = retry;
      timer = setTimeout(retry, SILENCE_MS);
      socket.current.onmessage = ({ data }) => {
        const latest = JSON.parse(data);
        clearTimeout(timer);
        timer = setTimeout(retry, SILENCE_MS);
        setView(latest);
        hasEnded = Boolean(latest.ended);
        if (hasEnded) close();
      };
    }
    open();
    document.addEventListener("visibilitychange", open);
    return () => (document.removeEventListener("visibilitychange", open), close());
  }, [path, run]);
  const send = (action) => socket.current?.readyState === 1 && socket.current.send(action);
  return [view, send, () => setRun(run + 1)];
}

/** Says why a dialogue has stopped short, and offers to go on. */
export const Stopped = ({ view, onGoOn }) =>
  html`<p class="is-due" role="alert">${PAUSES[view.ended] ?? sentence(view.problem)}</p>
    <button class="main" onClick=${onGoOn}>${view.problem ? "Try again" : "Go on"}</button>`;

/** The board with one bed lit, and the beds that are done shaded. */
export function Progress({ lit, done }) {
  const others = done.filter((step) => isBed(step) && step !== lit);
  return html`<${Board} targets=${isBed(lit) ? [{ segment: lit, purpose: "test" }] : []}>
    <path class="done" d=${others.flatMap(drawnBeds).map(pathOf).join("")} />
  <//>`;
}
