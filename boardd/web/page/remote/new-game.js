// Choosing a game, its players and its options.

import { html, useRef } from "../view.js";
import { useFormProblem } from "./commands.js";
import { useDraft } from "./draft.js";
import { GameChoice, chosenGame } from "./game-choice.js";
import { handicapOf } from "./handicaps.js";
import { HelpedButton } from "./help.js";
import { summaryOf } from "./options.js";
import { OptionsForm, placeOfOption } from "./options-form.js";
import { isSameName, nameOf, readSide, rememberSides } from "./sides.js";
import { SidesForm } from "./sides-form.js";

/** Returns where the form shows a refusal of `field`, such as `players.2.handicap`. */
function placeOf(field, { sides, isEven }, chosen) {
  const [part, ...path] = field.split(".");
  const [key, detail] = path;
  if (part === "options") return placeOfOption(path, chosen);
  if (part !== "players") return undefined;
  const side = sides.flatMap(({ players }, index) => players.map(() => index))[key];
  if (side === undefined) return part;
  if (detail === "rating") return `rating ${key}`;
  return detail === "handicap" && !isEven ? `handicap ${key}` : `side ${side}`;
}

export function NewGame({ games, status, send, confirms, setConfirms, ...page }) {
  const [draft, changeDraft, finishDraft] = useDraft({ ...page, status });
  const { submit, problemAt, clear } = useFormProblem(send);
  const rules = useRef();
  const change = (part) => (clear(), changeDraft(part));
  // The buttons must not move under a finger, so the form keeps the first order that it gets.
  const recent = useRef();
  recent.current = recent.current ?? page.recentGames;
  const chosen = chosenGame(games, draft, change, recent.current);
  const { name, game, options } = chosen;
  const parts = { ...chosen, draft, change, problemAt };

  // A name that was typed but not added plays too.
  const sides = [...draft.sides, { players: readSide(draft.typed) }].filter(
    ({ players }) => players.length,
  );
  const players = sides.flatMap((side) =>
    side.players.map((player, place) => ({ ...player, ...handicapOf(parts, side, place) })),
  );
  const first = sides.findIndex(({ isFirst }) => isFirst);
  const host = status.plays_in;
  const leavesHost = host && !players.some((player) => isSameName(player.board, host));
  const summary = [
    ...summaryOf(game, options),
    first >= 0 && `First: ${nameOf(sides[first].players)}`,
    players.some(({ handicap }) => handicap) && "Handicaps",
  ].filter(Boolean);

  async function start(event) {
    event.preventDefault();
    const command = { game: name, players, options: first < 0 ? options : { ...options, first } };
    const reply = await submit({ type: "start", ...command }, (field) =>
      placeOf(field, draft, chosen),
    );
    if (!reply.ok) return;
    rememberSides(sides.map((side) => side.players));
    finishDraft(command);
  }

  return html`<form class="new-game" onSubmit=${start}>
    <div class="columns">
      <div>
        <${GameChoice} ...${parts} />
        <${SidesForm} ...${parts} />
        ${leavesHost && html`<p role="status">Nobody throws at ${host}, so this board leaves its match.</p>`}
      </div>
      <div ref=${rules}>
        <${OptionsForm} ...${parts} />
        <${HelpedButton}
          name="Confirmation Mode"
          help="A tap on this phone's board magnifies the beds, and a second tap scores."
          aria-pressed=${confirms}
          onClick=${() => setConfirms(!confirms)}
        />
      </div>
    </div>
    <footer>
      <button type="button" class="summary" onClick=${() => rules.current.scrollIntoView()}>
        ${summary.join(" · ")} <u>Change</u>
      </button>
      <button class="main">Start</button>
    </footer>
  </form>`;
}
