// Enters a round of Popdarts. Every dart and every shot has a fixed place, so nothing ever moves.

import { Choice } from "../choice.js";
import { Fit } from "../fit.js";
import { shotsOf } from "../pictures/popdarts/shots.js";
import { html, useState } from "../view.js";
import { capital, label, plainText } from "../words.js";
import { Help, HelpedButton } from "./help.js";
import { dartsOf, partsOfSlot, slotOf, withShot, withoutDart } from "./round-draft.js";
import { Modal } from "./sheet.js";

const LETTERS_IN_A_SLOT = 8;
// Each round's draft outlives its form. Undo then brings back the darts of the round that it
// reopens, and loses none of the round after.
const drafts = new Map();

function hasShot(lie, { key, value }) {
  if (key === "dead") return !lie;
  if (!lie) return false;
  const isPlain = !Object.keys(lie).length;
  if (!key || (key === "zone" && value === 1 && isPlain)) return isPlain;
  return key === "on" ? "on" in lie : lie[key] === value;
}

function Darts({ state: { sides, turn }, captionOf, nameOf, draft, chosen, onTap }) {
  return html`<div class="round-darts">
    ${sides.map(
      ({ name, detail }, side) =>
        html`<div class="side-${side}" role="group" aria-label=${name}>
          <h3>${name}</h3>
          ${Array.from({ length: turn.darts_left }, (_, place) => {
            const slot = slotOf(side, place);
            const isLost = place >= detail.darts_left;
            const caption = isLost ? "Lost" : captionOf(slot);
            return html`<${Choice}
              class=${draft[slot] ? "is-stuck" : ""}
              aria-label="${nameOf(slot)}: ${caption}"
              disabled=${isLost}
              isChosen=${slot === chosen}
              onClick=${() => onTap(slot)}
            >
              <${Fit} text=${caption} />
            <//>`;
          })}
        </div>`,
    )}
  </div>`;
}

function RoundSheet({ action, state, send, onClose }) {
  const { game_id, set, leg, round, sides } = state;
  const id = [game_id, set, leg, round].join();
  const [{ chosen, isStacking, problem }, setFocus] = useState({});
  // A fault that was called meanwhile may have cost a side one of the darts that were entered.
  const isLost = ([side, place]) => place >= sides[side].detail.darts_left;
  const entered = drafts.get(id) ?? {};
  const draft = Object.keys(entered)
    .filter((slot) => isLost(partsOfSlot(slot)))
    .reduce(withoutDart, entered);
  const shots = shotsOf(action);

  function change(next, focus = { chosen }) {
    drafts.set(id, next);
    setFocus(focus);
  }
  function onDart(slot) {
    const stuck = { [slot]: {}, ...draft };
    if (isStacking && slot !== chosen) change(withShot(stuck, chosen, "on", slot));
    else change(stuck, { chosen: slot });
  }
  function onShot({ key, value }) {
    if (key === "dead") change(withoutDart(draft, chosen));
    else if (key === "on" && !draft[chosen]?.on) setFocus({ chosen, isStacking: !isStacking });
    else if (key && key !== "on") change(withShot(draft, chosen, key, value));
    else change({ ...draft, [chosen]: {} });
  }
  async function submit() {
    const { error } = await send({ type: "action", name: action.name, darts: dartsOf(draft) });
    if (error) setFocus({ chosen, problem: capital(plainText(error.message)) });
  }

  function nameOf(slot) {
    const [side, place] = partsOfSlot(slot);
    return `${sides[side].name}'s dart ${place + 1}`;
  }
  function captionOf(slot) {
    const lie = draft[slot];
    if (!lie) return "+";
    if (lie.on) {
      const [side, place] = partsOfSlot(lie.on);
      return `On ${[...sides[side].name].slice(0, LETTERS_IN_A_SLOT).join("")} ${place + 1}`;
    }
    const titles = shots.filter((shot) => hasShot(lie, shot)).map(({ title }) => title);
    return titles.join(", ");
  }
  function nextStep() {
    if (isStacking) return `Tap the dart that ${nameOf(chosen)} stands on.`;
    if (!chosen) return "Tap + for each dart that stuck, and then say how it lies.";
    return `Say how ${nameOf(chosen)} lies, or tap another dart.`;
  }

  return html`<${Modal} class="round-form" aria-label="Round ${round}" onClose=${onClose}>
    <header>
      <h2>Round ${round}</h2>
      <button aria-label="Close" onClick=${onClose}>✕</button>
    </header>
    <${Darts} ...${{ state, captionOf, nameOf, draft, chosen }} onTap=${onDart} />
    <${Fit}
      class="step ${problem ? "is-problem" : ""}"
      role="status"
      text=${problem ?? nextStep()}
    />
    <div class="shots" role="group" aria-label="How it lies">
      ${shots.map(
        (shot) =>
          html`<${HelpedButton}
            name=${shot.title}
            help=${shot.help}
            disabled=${!chosen}
            aria-pressed=${isStacking ? shot.key === "on" : !!chosen && hasShot(draft[chosen], shot)}
            onClick=${() => onShot(shot)}
          />`,
      )}
    </div>
    <button class="main" onClick=${submit}>${label(action.name)}</button>
  <//>`;
}

/** The form needs the whole of a small screen, so it opens over the scores and their buttons. */
export function RoundForm(props) {
  const [isOpen, setOpen] = useState(false);
  return html`<button class="main enter-round" onClick=${() => setOpen(true)}>
      Enter the round
    </button>
    <${Help} text=${props.action.help} />
    ${isOpen && html`<${RoundSheet} ...${props} onClose=${() => setOpen(false)} />`}`;
}
