// The screen for a phone: the scores on top, and all that is tapped within a thumb's reach.

import { may } from "../access.js";
import { Choice } from "../choice.js";
import { guardAgainstShifts } from "../double-tap.js";
import { Alerts } from "../scoreboard/alerts.js";
import { GameTurn, Heading, Picture } from "../scoreboard/game.js";
import { Moments } from "../scoreboard/moments.js";
import { Remarks } from "../scoreboard/remarks.js";
import { isEntered, isInPlay } from "../state.js";
import { classes, html, useEffect, useKept, useState } from "../view.js";
import { label, spoken } from "../words.js";
import { ActionForm, hasParameters } from "./action-form.js";
import { Actions } from "./actions.js";
import { useCommands } from "./commands.js";
import { Concede } from "./concede.js";
import { withCorkChoices } from "./cork-choices.js";
import { useRecentGames } from "./game-choice.js";
import { Menu } from "./menu.js";
import { NewGame } from "./new-game.js";
import { Pad, repeatsOf } from "./pad.js";
import { Players, Substitute } from "./players.js";
import { History, Ignored, Repair, isCountable } from "./repairs.js";
import { Sheet } from "./sheet.js";
import { useShortcuts } from "./shortcuts.js";
import { Unfinished } from "./unfinished.js";

// Hits that are ignored for these reasons are too common to offer each time.
const ROUTINE = ["repeat", "waiting"];
// After these, a dart's number may be another dart's.
const RENUMBERING = [
  "undo",
  "insert",
  "remove",
  "count",
  "split_turn",
  "revise",
  "started",
  "resumed",
];

function Sheets({ sheet, depth, onBack, ...props }) {
  const { open, problem } = props;
  const steps = { depth, onBack, onClose: () => open(null) };
  async function send(command, placeOf) {
    const reply = await props.send({ if_seq: sheet.seq, ...command }, placeOf);
    if (reply.ok || reply.error?.code === "stale") open(null, { keepsProblem: true });
    return reply;
  }
  const onDart = may(props, "correct") ? (dart) => open({ kind: "repair", dart }) : undefined;
  const [title, Content] = {
    menu: () => [props.board, Menu],
    new: () => ["New game", NewGame],
    players: () => ["Players", Players],
    substitute: () => [`Who replaces ${sheet.player}?`, Substitute],
    concede: () => ["Concede", Concede],
    unfinished: () => ["Unfinished games", Unfinished],
    history: () => ["Darts", History],
    repair: () => [`Dart ${sheet.dart.n}: ${spoken(sheet.dart.segment)}`, Repair],
    action: () => [label(sheet.action.name), ActionForm],
  }[sheet.kind]();
  return html`<${Sheet} key=${sheet.kind} title=${title} problem=${problem} ...${steps}>
    <${Content} ...${props} ...${sheet} send=${send} onDart=${onDart} />
  <//>`;
}

export function Remote(page) {
  const { state, events, link, status, isLost } = page;
  const [send, problem, clearProblem] = useCommands(link, state);
  // Each sheet lies on the one that it was opened from, and Back uncovers that one.
  const [sheets, setSheets] = useState([]);
  const sheet = sheets[sheets.length - 1];
  const [ignored, setIgnored] = useState(null);
  const [isAborted, setAborted] = useState(false);
  const [confirms, setConfirms] = useKept("confirms", false);
  const [usesKeypad, setKeypad] = useKept("keypad", false);
  const recentGames = useRecentGames(page.board, state.game_id);
  const [hasCaller, setCaller] = useKept("caller", false);
  const typed = useShortcuts(send);
  useEffect(() => guardAgainstShifts(document.querySelector(".remote > .alerts")), []);

  function open(next, { keepsProblem } = {}) {
    if (!keepsProblem) clearProblem();
    setSheets(next ? [...sheets.filter(({ kind }) => kind !== next.kind), next] : []);
  }
  const goBack = () => (clearProblem(), setSheets(sheets.slice(0, -1)));

  useEffect(() => {
    const isRenumbered = isLost || events.some(({ type }) => RENUMBERING.includes(type));
    if (isRenumbered && sheet?.kind === "repair") setSheets([]);
    const latest = events
      .filter((event) => isCountable(event) && !ROUTINE.includes(event.reason))
      .pop();
    if (latest || isRenumbered || events.some(({ type }) => type === "turn"))
      setIgnored(!isLost && latest);
    if (state.game || events.some(({ type }) => type === "aborted")) setAborted(!state.game);
  }, [events, isLost]);

  const legal = withCorkChoices(state);
  // With no darts to tap, the game's first action is how play is entered.
  const entry = isEntered(state) && legal.find(hasParameters);
  const declare = (action) =>
    hasParameters(action)
      ? open({ kind: "action", action, seq: state.seq })
      : send({ type: "action", name: action.name, ...action.given });
  const shared = {
    ...page,
    recentGames,
    send,
    open,
    problem,
    confirms,
    setConfirms,
    hasCaller,
    setCaller,
  };
  const toggle = (text, isOn, setOn, name) =>
    html`<${Choice} aria-label=${name} isChosen=${isOn} onClick=${() => setOn(!isOn)}>
      ${text}
    <//>`;
  const command = (text, command, attributes) =>
    html`<button
      disabled=${!may(page, command.type)}
      ...${attributes}
      onClick=${() => send(command)}
    >
      ${text}
    </button>`;
  const dartRepeats = repeatsOf(state);
  const padRepeats = entry || (confirms && !usesKeypad) ? undefined : dartRepeats;
  const disabled = !isInPlay(state);
  const looks = { "is-lost": isLost, "is-entered": isEntered(state) };
  const actions = legal.filter((action) => action !== entry && may(page, "action"));
  const buttons = html`<${Actions} state=${state} actions=${actions} onAction=${declare} />`;
  // No dart is due while a cork waits for a choice, so its buttons have the board's room.
  const isChoosing = state.cork && state.phase === "deciding";
  const mayHaveActions = state.cork ? !isChoosing : page.games[state.game]?.has_actions;
  const hasActions = isInPlay(state) && mayHaveActions;
  // An offer takes the heading's place, so that it moves and covers nothing that is tapped.
  const offer = status.released
    ? may(page, "reclaim") &&
      command("Take the board back", { type: "reclaim" }, { class: "offer" })
    : ignored &&
      may(page, "count") &&
      html`<${Ignored} event=${ignored} state=${state} send=${send} />`;
  const undo = command("Undo", { type: "undo" }, { "data-repeats": "undo" });

  return html`<div class=${classes("remote", looks)} data-playing=${state.game}>
    <${Alerts} ...${page} />
    <header>
      <div>${offer}<${Heading} ...${page} place=${page.session.venue && page.board} /></div>
      ${
        isInPlay(state) &&
        !isEntered(state) && [
          toggle("Confirm", confirms, setConfirms, "Confirm: Confirmation Mode"),
          toggle("123", usesKeypad, setKeypad, "123, keypad"),
        ]
      }
      <button aria-label="Menu" onClick=${() => open({ kind: "menu" })}>☰</button>
    </header>
    <${Remarks} ...${page} />
    <main>
      ${
        state.game &&
        !state.up_next &&
        html`<div class="scores">
          <${Picture} ...${page} />
          <${GameTurn}
            state=${state}
            heedsReady=${status.connected}
            onDart=${may(page, "correct") ? (dart) => open({ kind: "repair", dart }) : undefined}
          />
        </div>`
      }
      <div class=${classes("controls", { "has-actions": hasActions })}>
        <div class="pad" data-repeats=${padRepeats}>
          ${isChoosing ? buttons : html`<${Pad} ...${shared} usesKeypad=${usesKeypad} entry=${entry} />`}
          <p class="problem" role="alert">${typed || (!sheet && problem)}</p>
        </div>
        ${hasActions && buttons} ${isAborted && !state.game && html`<nav class="bar">${undo}</nav>`}
        ${
          state.game &&
          html`<nav class="bar">
            ${undo} ${command("Redo", { type: "redo" }, { "data-repeats": "redo" })}
            ${
              !isEntered(state) && [
                html`<button onClick=${() => open({ kind: "history" })}>Darts</button>`,
                command(
                  "Miss",
                  { type: "dart", segment: "MISS" },
                  { disabled, "data-repeats": dartRepeats },
                ),
                command("Next", { type: "next", tapped: true }, { disabled, class: "main" }),
              ]
            }
          </nav>`
        }
      </div>
    </main>
    ${sheet && html`<${Sheets} sheet=${sheet} depth=${sheets.length} onBack=${goBack} ...${shared} />`}
    <${Moments} ...${page} hasCaller=${hasCaller} />
  </div>`;
}
