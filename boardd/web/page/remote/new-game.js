// Choosing a game, its players and its options.

import { Choice } from "../choice.js";
import { html, useRef } from "../view.js";
import { useFormProblem } from "./commands.js";
import { useDraft } from "./draft.js";
import { HelpedButton } from "./help.js";
import { differences, summaryOf, withPreset } from "./options.js";
import { OptionsForm } from "./options-form.js";
import { isSameName, nameOf, readSide, rememberSides } from "./sides.js";
import { SidesForm } from "./sides-form.js";

// The rest follow by name.
const FAVOURITES = ["x01", "cricket", "fight", "gg", "football", "popdarts"];

/** Returns where the form shows a refusal of `field`, such as `players.2.handicap`. */
function placeOf(field, { game, sides, isEven }) {
  const [part, key, detail] = field.split(".");
  if (part === "options") {
    return key in game.options.properties && key !== "first" ? `options.${key}` : part;
  }
  if (part !== "players") return undefined;
  const side = sides.flatMap(({ players }, index) => players.map(() => index))[key];
  if (side === undefined) return part;
  return detail === "handicap" && !isEven ? `handicap ${key}` : `side ${side}`;
}

export function NewGame({ games, status, send, confirms, setConfirms, ...page }) {
  const [draft, changeDraft, forgetDraft] = useDraft({ ...page, status });
  const { submit, problemAt, clear } = useFormProblem(send);
  const rules = useRef();
  const change = (part) => (clear(), changeDraft(part));
  const names = [...new Set([...FAVOURITES, ...Object.keys(games)])].filter((name) => games[name]);
  const name = games[draft.game] ? draft.game : names[0];
  const game = games[name];
  const options = draft.options[name] ?? Object.values(game.presets)[0] ?? {};
  const setOptions = (own) => change({ game: name, options: { ...draft.options, [name]: own } });

  // A name that was typed but not added plays too.
  const sides = [...draft.sides, { players: readSide(draft.typed) }].filter(
    ({ players }) => players.length,
  );
  const handicapOf = ({ handicaps }, place) =>
    (game.handicap && (draft.isEven ? "auto" : handicaps?.[name]?.[place])) || undefined;
  const players = sides.flatMap((side) =>
    side.players.map((player, place) => ({ ...player, handicap: handicapOf(side, place) })),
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
      placeOf(field, { ...draft, game }),
    );
    if (!reply.ok) return;
    rememberSides(sides.map((side) => side.players));
    forgetDraft();
  }

  const choice = (text, isChosen, onClick) =>
    html`<${Choice} isChosen=${isChosen} onClick=${onClick}>${text}<//>`;
  function preset([text, values]) {
    const wanted = withPreset(game, options, values);
    return choice(text, !differences(game, options, wanted).length, () => setOptions(wanted));
  }
  const parts = { draft, change, problemAt };
  return html`<form class="new-game" onSubmit=${start}>
    <div class="columns">
      <div>
        <div class="choices games" role="group" aria-label="Game">
          ${names.map((each) => choice(games[each].title, each === name, () => change({ game: each })))}
        </div>
        <details class="how-to-play">
          <summary><b>${game.summary}</b> <u>How to play</u></summary>
          ${game.how_to_play}
        </details>
        <div class="choices presets" role="group" aria-label="Preset">
          ${Object.entries(game.presets).map(preset)}
        </div>
        <${SidesForm} ...${parts} />
        ${leavesHost && html`<p role="status">Nobody throws at ${host}, so this board leaves its match.</p>`}
      </div>
      <div ref=${rules}>
        <${OptionsForm} ...${{ ...parts, name, game, options, setOptions }} />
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
