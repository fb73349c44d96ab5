// The three links, each with its QR code and the way to revoke it.

import { adoptToken, keepToken, randomHex, signIn } from "../access.js";
import { Choice } from "../choice.js";
import { QrCode } from "../qr-code.js";
import { Card } from "../records/parts.js";
import { html, useState } from "../view.js";
import { Problem, ToCopy, Waiting, useAnswer, usePost } from "./parts.js";

// The player link comes first, as whoever stands by can scan the code that is shown.
const LINKS = {
  play: {
    name: "Player",
    can: "It plays games, but cannot change records or the set-up. Let your guests scan it.",
    loses: "Every phone with the player link is shut out until it scans the new one.",
  },
  watch: {
    name: "Watch",
    can: "It shows scores and records, and can change nothing. Open it on a TV, or pass it round.",
    loses: "Every screen with the watch link is shut out until it opens the new one.",
  },
  control: {
    name: "Owner",
    can: "It can do everything, this set-up too. Keep a copy where only you can find it.",
    loses: "Every other phone with the owner's link is shut out. This one gets the new link.",
  },
};
const ALL_LOSE =
  "Every other phone is shut out, and each TV must be chosen again under Screens. This phone gets the new owner's link.";

// This stays the same until it is in use, so that retries do not crowd a working token out.
let nextToken = randomHex();

function Revoking({ link, onDone, onKeep }) {
  const [post, problem, isBusy] = usePost();
  async function revoke(link) {
    const isOwn = link === "control" || link === "all";
    if (isOwn) keepToken(nextToken);
    const owner_token = isOwn ? nextToken : null;
    const answer = await post("api/setup/links/revoke", { link, owner_token });
    // With no answer it may have been done all the same, and then the kept token works.
    if (!answer) return signIn().catch(() => {});
    if (isOwn) adoptToken(nextToken);
    nextToken = randomHex();
    onDone(answer);
  }
  return html`<${Card}
    title=${link === "all" ? "Revoke every link?" : `Revoke the ${LINKS[link].name.toLowerCase()} link?`}
  >
    <p>${link === "all" ? ALL_LOSE : LINKS[link].loses}</p>
    <${Problem} problem=${problem} />
    <div class="tiles">
      <button disabled=${isBusy} onClick=${onKeep}>Cancel</button>
      <button class="main" disabled=${isBusy} onClick=${() => revoke(link)}>Revoke</button>
    </div>
  <//>`;
}

function Reach({ servesVenue, onDone }) {
  const [post, problem, isBusy] = usePost();
  async function choose(serves_venue) {
    const answer = await post("api/setup/links/venue", { serves_venue });
    if (answer) onDone(answer);
  }
  const choice = (value, text) =>
    html`<${Choice}
      isChosen=${value === servesVenue}
      disabled=${isBusy}
      onClick=${() => choose(value)}
      >${text}<//
    >`;
  return html`<small>It plays on</small>
    <div class="tiles" role="group" aria-label="It plays on">
      ${choice(false, "This machine's boards")} ${choice(true, "Every board in the venue")}
    </div>
    <${Problem} problem=${problem} />`;
}

export function Links({ session }) {
  const { answer: first, problem } = useAnswer("api/setup/links");
  const [{ role, revoking, isNew }, setView] = useState({ role: "play" });
  const [renewed, setRenewed] = useState();
  const answer = renewed ?? first;
  if (!answer) return html`<${Waiting} problem=${problem} />`;
  if (revoking) {
    const onDone = (links) => (setRenewed(links), setView({ role, isNew: true }));
    return html`<${Revoking}
      link=${revoking}
      onDone=${onDone}
      onKeep=${() => setView({ role })}
    />`;
  }
  const { url, qr } = answer.links[role];
  const { name, can } = LINKS[role];
  return html`<section class="card link">
    <div class="roles" role="group" aria-label="Link">
      ${Object.entries(LINKS).map(
        ([each, { name }]) =>
          html`<${Choice} isChosen=${each === role} onClick=${() => setView({ role: each })}
            >${name}<//
          >`,
      )}
    </div>
    <p>${isNew && html`<b class="is-well" role="status">This is the new link. </b>`}${can}</p>
    ${role === "play" && (session.venue || answer.serves_venue) && html`<${Reach} servesVenue=${answer.serves_venue} onDone=${setRenewed} />`}
    ${answer.is_local && html`<p class="is-due">Only this machine can open it. For a phone, set listen = "0.0.0.0:${location.port}" under [web] in the configuration file.</p>`}
    <${QrCode} rows=${qr} label="The ${name.toLowerCase()} link as a QR code" />
    <${ToCopy} label="The link, to copy" text=${url} />
    <div class="tiles">
      <button onClick=${() => setView({ role, revoking: role })}>Revoke this link</button>
      <button onClick=${() => setView({ role, revoking: "all" })}>Revoke all</button>
    </div>
  </section>`;
}
