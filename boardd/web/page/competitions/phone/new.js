// The form that makes a competition. What is filled in stays on this phone until it is made.

import { goTo } from "../../access.js";
import { Choices, Field } from "../../remote/fields.js";
import { GameChoice, chosenGame } from "../../remote/game-choice.js";
import { handicapOf } from "../../remote/handicaps.js";
import { Help } from "../../remote/help.js";
import { summaryOf } from "../../remote/options.js";
import { OptionsForm } from "../../remote/options-form.js";
import { Problem, usePost } from "../../setup/parts.js";
import { html, useKept, useRef } from "../../view.js";
import { FORMATS } from "../words.js";
import { BoardChoice } from "./board-choice.js";
import { EntrantsForm } from "./entrants-form.js";

const BLANK = {
  format: "single-elimination",
  meetings: "once",
  pairing: "singles",
  seeding: "rating",
  players: [],
  typed: "",
  boards: [],
  options: {},
  // The options' form offers a first throw and a handicap for each of these.
  sides: [],
};
const MEETINGS = {
  once: ["Once"],
  twice: ["Home and away", "In the second half, the other side is named first."],
};
const PAIRINGS = {
  singles: ["Singles"],
  pairs: ["Pairs", "Add partners one after the other, or type Ann & Cy."],
  "blind-draw": ["Blind draw", "Enter single names, and partners are drawn by lot."],
};
const SEEDINGS = {
  rating: ["By rating", "The best are kept apart, and get any byes."],
  listed: ["As listed", "The first name is the top seed."],
  random: ["By lot"],
};
// Each format's own numbers, with their captions and what an empty field means.
const NUMBERS = {
  "round-robin": [["rounds_per_week", "Rounds a week", "Only for a league"]],
  groups: [
    ["groups", "Groups", "Of four or five"],
    ["advance", "Through from each", "2"],
  ],
  heats: [
    ["heat_size", "Most in a heat", "8"],
    ["advance", "Through from each", "Half"],
  ],
};

const usualName = () => `${new Date().toLocaleDateString("en", { weekday: "long" })} darts`;

export function NewCompetition({ games, boards }) {
  const [draft, setDraft] = useKept("new competition", BLANK);
  const [post, problem, isBusy] = usePost();
  // People type on while the daemon reads a name, so a change is made to the latest draft.
  const latest = useRef(draft);
  const change = (part) => setDraft((latest.current = { ...latest.current, ...part }));
  const chosen = chosenGame(games, draft, change);
  const { format, pairing, seeding } = draft;
  const numbers = NUMBERS[format] ?? [];
  const hasTables = ["round-robin", "groups"].includes(format);
  // Every refusal is shown by the button, which is always in sight.
  const problemAt = () => null;
  const parts = { ...chosen, draft, change, problemAt };

  /** Resolves to whether what was typed or pasted could be read. */
  async function addTyped() {
    const text = draft.typed;
    if (!text.trim()) return true;
    change({ typed: "" });
    const answer = await post("api/entrants", { text, in_pairs: pairing === "pairs" });
    const { players, typed } = latest.current;
    if (!answer) change({ typed: [text, typed].filter(Boolean).join("\n") });
    else change({ players: [...players, ...answer.names.map((name) => ({ name }))] });
    return Boolean(answer);
  }

  async function make(event) {
    event.preventDefault();
    const handicap = handicapOf(parts, {});
    if (!(await addTyped())) return;
    const answer = await post("api/competitions", {
      name: draft.name?.trim() || usualName(),
      ...{ format, pairing, seeding, game: chosen.name, options: chosen.options },
      ...Object.fromEntries(numbers.map(([key]) => [key, draft[`${format} ${key}`]])),
      players: latest.current.players.map((player) => ({ ...player, ...handicap })),
      home_and_away: hasTables && draft.meetings === "twice",
      boards: draft.boards,
    });
    if (!answer) return;
    change({ name: undefined, players: [] });
    goTo({ competition: answer.id, step: "" });
  }

  const choice = (key, caption, all) =>
    html`<fieldset class="field">
      <legend>${caption}</legend>
      <${Choices}
        choices=${Object.entries(all).map(([value, [text]]) => [value, text])}
        schema=${{}}
        isChosen=${(value) => value === draft[key]}
        onChoose=${(value) => change({ [key]: value })}
      />
      <${Help} text=${all[draft[key]][1]} />
    </fieldset>`;
  const field = (key, type, [name, caption, placeholder]) =>
    html`<${Field}
      ...${{ key, name, caption, placeholder }}
      schema=${{ type }}
      value=${draft[key]}
      onChange=${(value) => change({ [key]: value })}
    />`;
  return html`<form class="new-game new-competition" onSubmit=${make}>
    ${field("name", "string", ["name", "Name", usualName()])} ${choice("format", "Format", FORMATS)}
    ${numbers.map((number) => field(`${format} ${number[0]}`, "integer", number))}
    ${hasTables && choice("meetings", "Everybody meets", MEETINGS)}
    ${choice("pairing", "Sides", PAIRINGS)}
    <${EntrantsForm} ...${parts} addTyped=${addTyped} />
    <${GameChoice} ...${parts} />
    <details>
      <summary>${summaryOf(chosen.game, chosen.options).join(" · ")} <u>Change</u></summary>
      <div class="field"><${OptionsForm} ...${parts} /></div>
    </details>
    ${choice("seeding", "Seeding", SEEDINGS)}
    <${BoardChoice}
      all=${boards}
      chosen=${draft.boards}
      onChange=${(boards) => change({ boards })}
    />
    <footer>
      <${Problem} problem=${problem} />
      <button class="main" disabled=${isBusy}>Draw and start</button>
    </footer>
  </form>`;
}
