// Where darts and results are entered.

import { may } from "../access.js";
import { tapped } from "../board.js";
import { withPicture } from "../pictures/index.js";
import { GameBoard } from "../scoreboard/game.js";
import { UpNext } from "../scoreboard/up-next.js";
import { isInPlay } from "../state.js";
import { html, useState } from "../view.js";
import { ActionForm } from "./action-form.js";
import { turnKey } from "./commands.js";
import { Keypad } from "./keypad.js";
import { Magnifier } from "./magnifier.js";
import { ResumeLatest } from "./unfinished.js";

// Each dart is a play of its own here, so nobody enters two in one burst.
const DART_BY_DART = ["football"];

/** Returns the `data-repeats` of a control that enters darts: a burst lasts until the turn ends. */
export const repeatsOf = (state) =>
  isInPlay(state) && !state.cork && !DART_BY_DART.includes(state.game) ? turnKey(state) : undefined;

const Entry = withPicture(
  ({ picture, ...props }) => html`<${picture.Entry ?? ActionForm} ...${props} />`,
);

export function Pad(props) {
  const { state, send, open, confirms, usesKeypad, entry } = props;
  const [doubt, setDoubt] = useState(null);
  if (state.up_next) {
    return html`<${UpNext} call=${state.up_next} />
      <div class="menu">
        <button class="main" onClick=${() => send({ type: "next" })}>Start</button>
      </div>`;
  }
  if (!isInPlay(state)) {
    return html`<${ResumeLatest} ...${props} />
      <div class="menu">
        ${state.game && may(props, "rematch") && html`<button onClick=${() => send({ type: "rematch" })}>Rematch</button>`}
        <button class="main" onClick=${() => open({ kind: "new" })}>New game</button>
      </div>`;
  }
  if (entry) {
    // This key does not change when a fault is called, so a half-entered round is kept.
    const key = [state.game_id, state.set, state.leg, state.round, entry.name].join();
    return html`<${Entry} key=${key} action=${entry} state=${state} send=${send} open=${open} />`;
  }
  const onDart = (dart) => send({ type: "dart", ...dart });
  if (usesKeypad) return html`<${Keypad} options=${state.options} onDart=${onDart} />`;
  function onTap(event) {
    const tap = tapped(event);
    if (!tap.segment) return;
    if (!confirms || tap.segment === "MISS") onDart(tap);
    else setDoubt({ tap, pixelsPerMm: event.currentTarget.getScreenCTM().a, seq: state.seq });
  }
  const onConfirmed = (dart) => onDart({ ...dart, if_seq: doubt.seq });
  return html`<${GameBoard} state=${state} onTap=${onTap} />
    ${doubt && html`<${Magnifier} state=${state} ...${doubt} onDart=${onConfirmed} onClose=${() => setDoubt(null)} />`}`;
}
