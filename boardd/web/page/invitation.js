// What an idle screen says about getting a phone going.

import { asked, describeScreen } from "./access.js";
import { QrCode } from "./qr-code.js";
import { html, useEffect, useState } from "./view.js";

// The owner's choice, a revoked link and a new address all show within this time.
const ASK_EVERY_MS = 2000;
// The last game stays on a TV, so it is idle too once the result has been seen.
const RESULT_MS = 60000;

export function useIsIdle({ phase, seq }) {
  const [restedAt, setRestedAt] = useState(null);
  useEffect(() => {
    const timer = phase === "finished" && setTimeout(() => setRestedAt(seq), RESULT_MS);
    return () => clearTimeout(timer);
  }, [phase, seq]);
  return phase === "idle" || restedAt === seq;
}

/** Returns what the daemon says of this screen, or nothing while it does not answer. */
export function useScreen() {
  const [text, setText] = useState("null");
  useEffect(() => {
    let timer;
    let isWanted = true;
    async function ask() {
      const answer = await describeScreen().catch(() => null);
      if (!isWanted) return;
      // As text, an answer that has not changed draws nothing.
      setText(JSON.stringify(answer));
      timer = setTimeout(ask, ASK_EVERY_MS);
    }
    ask();
    return () => ((isWanted = false), clearTimeout(timer));
  }, []);
  return JSON.parse(text);
}

export const ScreenCode = ({ code }) =>
  html`open <b>☰ › Set-up › Screens</b> on your phone, and enter
    <b class="screen-code">${code.slice(0, 3)} ${code.slice(3)}</b>`;

function Words({ origin, is_local, qr, code }) {
  if (!origin && is_local) {
    return html`<p><b>Phones cannot reach this page</b></p>
      <p>
        It is open to this machine alone. Run <code>boardd pair</code> to see how to change that.
      </p>`;
  }
  if (!origin)
    return html`<p><b>No network</b></p>
      <p>Phones can join once this machine is on one.</p>`;
  const address = html`<b class="address">${origin.replace("http://", "")}</b>`;
  if (qr) {
    return html`<${QrCode} rows=${qr} label="The player link" />
      <p><b>Scan to play</b></p>
      <p>On the same network as ${address}</p>`;
  }
  return html`<p><b>Play from a phone</b></p>
    <p>Ask the owner for the player link. A phone that has had it can open ${address}</p>
    ${code && html`<p class="for-owner">Owner: to show that link here, <${ScreenCode} code=${code} /></p>`}`;
}

export function Invitation({ session, board }) {
  const screen = useScreen();
  const chosenBoard = screen && screen.board;
  useEffect(() => {
    const isElsewhere = session.boards.includes(chosenBoard) && chosenBoard !== board;
    if (isElsewhere && !asked.get("board") && session.role === "watch") location.reload();
  }, [chosenBoard]);
  return html`<aside class="invitation">${screen && html`<${Words} ...${screen} />`}</aside>`;
}
