// Tells a browser that cannot play what it is, and what to do about it.

import { goTo, hasHadALink } from "./access.js";
import { ScreenCode, useScreen } from "./invitation.js";
import { Notice } from "./notice.js";
import { html, useState } from "./view.js";

const TO_PLAY = "To play, scan the code on the scoreboard, or ask the owner for the player link.";
const NOT_HERE = html`<b>Your link only watches this board.</b> To play here, scan the code on its
  scoreboard, or ask the owner to let one link serve the venue.`;

/** Only the token is taken, so a link still works after the machine's address has changed. */
function PastedLink() {
  const [isWrong, setWrong] = useState(false);
  function open(event) {
    event.preventDefault();
    const found = /(?:^|token=)([\w-]{20,})/.exec(event.target.elements.link.value.trim());
    setWrong(!found);
    if (found) goTo({ token: found[1] });
  }
  return html`<form onSubmit=${open}>
    <input name="link" aria-label="A link" placeholder="Or paste a link" autocomplete="off" />
    <button>Open</button>
    ${isWrong && html`<small role="alert">That is not a whole link, which has #token= in it.</small>`}
  </form>`;
}

export function Unpaired() {
  const { code } = useScreen() || {};
  const title = hasHadALink() ? "This link no longer works" : "This screen is not paired";
  return html`<${Notice} title=${title}>
    ${hasHadALink() && html`<p>The owner has replaced it, or it was not copied whole.</p>`}
    <p>${TO_PLAY}</p>
    <${PastedLink} />
    ${code && html`<p class="for-owner">Owner: to make this a scoreboard, <${ScreenCode} code=${code} /></p>`}
    <small>If the owner's own link is lost, <code>sudo boardd pair</code> prints it again.</small>
  <//>`;
}

export const LockedFrame = () =>
  html`<${Notice} title="This frame needs a working watch link">
    <p>The owner can copy its address from <b>☰ › Set-up › Dashboards</b>.</p>
  <//>`;

/** A TV is meant to watch, so the style sheet shows this there only if a link was revoked. */
export function WatchOnly({ session, isFar }) {
  const [isSeen, setSeen] = useState(false);
  const { role } = isFar ? session.venue : session;
  if (isSeen || role !== "watch" || session.screen) return null;
  const what = session.isRevoked
    ? "Your link no longer works, so you can only watch."
    : "This link is only for watching.";
  return html`<aside class="watch-only ${session.isRevoked ? "is-revoked" : ""}" role="status">
    <p>${session.role === "play" ? NOT_HERE : html`<b>${what}</b> ${TO_PLAY}`}</p>
    <button onClick=${() => setSeen(true)}>OK</button>
  </aside>`;
}
