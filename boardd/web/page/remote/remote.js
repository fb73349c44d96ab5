// The screen for a phone: the scores on top, and all that is tapped within a thumb's reach.

import { tapped } from "../board.js";
import { Alerts } from "../scoreboard/alerts.js";
import { Moments } from "../scoreboard/moments.js";
import { GameBoard, GameTurn, Heading, Picture } from "../scoreboard/scoreboard.js";
import { classes, html, useEffect, useKept, useState } from "../view.js";
import { label, spoken } from "../words.js";
import { ActionForm, hasParameters } from "./action-form.js";
import { useCommands } from "./commands.js";
import { plainText } from "./fields.js";
import { Keypad } from "./keypad.js";
import { Magnifier } from "./magnifier.js";
import { Menu } from "./menu.js";
import { NewGame } from "./new-game.js";
import { History, Ignored, Repair, isCountable } from "./repairs.js";
import { Sheet } from "./sheet.js";
import { useShortcuts } from "./shortcuts.js";

// After these, a dart's number may be another dart's.
const RENUMBERING = ["undo", "insert", "remove", "count", "split_turn", "started", "resumed"];

function Sheets({ sheet, ...props }) {
  const { state, open, problem } = props;
  const onClose = () => open(null);
  const send = async (command) => (await props.send(command)) && onClose();
  const onDart = (dart) => open({ kind: "repair", dart });
  const [title, Content] = {
    menu: () => [props.board, Menu],
    new: () => ["New game", NewGame],
    history: () => ["Darts", History],
    repair: () => [`Dart ${sheet.dart.n}: ${spoken(sheet.dart.segment)}`, Repair],
    action: () => [label(sheet.action.name), ActionForm],
  }[sheet.kind]();
  return html`<${Sheet} key=${sheet.kind} title=${title} problem=${problem} onClose=${onClose}>
    ${sheet.action && html`<small>${plainText(sheet.action.parameters.description)}</small>`}
    <${Content} ...${props} ...${sheet} state=${state} send=${send} onDart=${onDart} />
  <//>`;
}

function Pad({ state, send, open, confirms, usesKeypad, entry }) {
  const [doubt, setDoubt] = useState(null);
  const onDart = (dart) => send({ type: "dart", ...dart });
  if (state.phase === "idle" || state.phase === "finished") {
    return html`<div class="menu">
      <button onClick=${() => send({ type: "resume" })}>Resume an earlier game</button>
      <button onClick=${() => send({ type: "rematch" })}>Rematch</button>
      <button class="main" onClick=${() => open({ kind: "new" })}>New game</button>
    </div>`;
  }
  if (entry) {
    const key = `${state.seq} ${entry.name}`;
    return html`<${ActionForm} key=${key} action=${entry} state=${state} send=${send} />`;
  }
  if (usesKeypad) return html`<${Keypad} onDart=${onDart} />`;
  function onTap(event) {
    const tap = tapped(event);
    if (!tap.segment) return;
    if (!confirms || tap.segment === "MISS") onDart(tap);
    else setDoubt({ tap, pixelsPerMm: event.currentTarget.getScreenCTM().a });
  }
  return html`<${GameBoard} state=${state} onTap=${onTap} />
    ${doubt && html`<${Magnifier} ...${doubt} onDart=${onDart} onClose=${() => setDoubt(null)} />`}`;
}

export function Remote(page) {
  const { state, events, link, status } = page;
  const [send, problem] = useCommands(link, state);
  const [sheet, open] = useState(null);
  const [ignored, setIgnored] = useState(null);
  const [confirms, setConfirms] = useKept("confirms", false);
  const [usesKeypad, setKeypad] = useKept("keypad", false);
  const [hasCaller, setCaller] = useKept("caller", false);
  const typed = useShortcuts(send);

  useEffect(() => {
    const isRenumbered = events.some(({ type }) => RENUMBERING.includes(type));
    if (isRenumbered && sheet?.kind === "repair") open(null);
    const latest = events.filter((event) => isCountable(event) && event.reason !== "repeat").pop();
    if (latest || isRenumbered || events.some(({ type }) => type === "turn")) setIgnored(latest);
  }, [events]);

  const isEntered = state.options.input === "entered";
  const isInPlay = state.phase !== "idle" && state.phase !== "finished";
  // With no darts to tap, the game's first action is how play is entered.
  const entry = isEntered && state.actions.find(hasParameters);
  const declare = (action) =>
    hasParameters(action)
      ? open({ kind: "action", action, seq: state.seq })
      : send({ type: "action", name: action.name });
  const isSheetStale = sheet?.seq && sheet.seq !== state.seq;
  const shared = { ...page, send, open, problem, confirms, setConfirms, hasCaller, setCaller };
  const toggle = (text, isOn, setOn, name) =>
    html`<button aria-label=${name} aria-pressed=${isOn} onClick=${() => setOn(!isOn)}>
      ${text}
    </button>`;
  const command = (text, command, isAllowed, kind) =>
    html`<button class=${kind} disabled=${!isAllowed} onClick=${() => send(command)}>
      ${text}
    </button>`;

  return html`<div class=${classes("remote", { "is-lost": page.isLost, "is-entered": isEntered })}>
    <${Alerts} ...${page} />
    <header>
      <div><${Heading} ...${page} /></div>
      ${
        isInPlay &&
        !isEntered && [
          toggle("Confirm", confirms, setConfirms, "Confirm: Confirmation Mode"),
          toggle("123", usesKeypad, setKeypad, "123, keypad"),
        ]
      }
      <button aria-label="Menu" onClick=${() => open({ kind: "menu" })}>☰</button>
    </header>
    <main>
      ${
        state.game &&
        html`<div class="scores">
          <${Picture} ...${page} />
          <${GameTurn} state=${state} onDart=${(dart) => open({ kind: "repair", dart })} />
        </div>`
      }
      <div class="controls">
        <div class="pad">
          <${Pad} ...${shared} usesKeypad=${usesKeypad} entry=${entry} />
          <p class="problem" role="alert">${typed || ((!sheet || isSheetStale) && problem)}</p>
        </div>
        <div class="choices actions" role="group" aria-label="Actions">
          ${status.released && command("Take the board back", { type: "reclaim" }, true)}
          ${ignored && html`<${Ignored} event=${ignored} send=${send} />`}
          ${state.actions
            .filter((action) => action !== entry)
            .map(
              (action) =>
                html`<button onClick=${() => declare(action)}>${label(action.name)}</button>`,
            )}
        </div>
        ${
          state.game &&
          html`<nav class="bar">
            ${command("Undo", { type: "undo" }, true)} ${command("Redo", { type: "redo" }, true)}
            ${
              !isEntered && [
                html`<button onClick=${() => open({ kind: "history" })}>Darts</button>`,
                command("Miss", { type: "dart", segment: "MISS" }, isInPlay),
                command("Next", { type: "next" }, isInPlay, "main"),
              ]
            }
          </nav>`
        }
      </div>
    </main>
    ${sheet && !isSheetStale && html`<${Sheets} sheet=${sheet} ...${shared} />`}
    <${Moments} ...${page} hasCaller=${hasCaller} />
  </div>`;
}
