// Who is in the game that is being played, and the way in or out of it.

import { hasLeft } from "../state.js";
import { html, useState } from "../view.js";
import { useFormProblem } from "./commands.js";
import { FieldProblem, Help } from "./help.js";
import { BotChoice, useKnownSides } from "./sides-form.js";
import { isSameName, readSide } from "./sides.js";

const MOST_OFFERED = 8;

function Row({ name, side, note, state, send, open }) {
  const isGone = hasLeft(state, name);
  const [type, verb] = isGone ? ["join", "Come back"] : ["leave", "Leave"];
  const said = [note, isGone && "has left"].filter(Boolean).join(", ");
  return html`<div class="player ${isGone || side === undefined ? "is-away" : `side-${side}`}">
    <b>${name} ${said && html`<small>${said}</small>`}</b>
    ${
      !isGone &&
      side !== undefined &&
      html`<button
        aria-label="Replace ${name}"
        onClick=${() => open({ kind: "substitute", player: name })}
      >
        Replace
      </button>`
    }
    <button
      type="button"
      aria-label="${verb}: ${name}"
      onClick=${() => send({ type, player: name })}
    >
      ${verb}
    </button>
  </div>`;
}

/** Asks for one person or bot who is not among `names`, and sends `commandFor` that player. */
function NewcomerForm({ state, names, send, verb, commandFor, children }) {
  const [typed, setTyped] = useState("");
  const { submit, problemAt, clear } = useFormProblem(send);
  const offered = useKnownSides()
    .filter((side) => side.length === 1 && !names.some((name) => isSameName(name, side[0].name)))
    .slice(0, MOST_OFFERED);
  const admit = (player) => submit(commandFor(player), () => "player");
  function admitTyped(event) {
    event.preventDefault();
    const [player, partner] = readSide(typed);
    // Only one player comes at a time, so here a plus sign is part of the name.
    if (player) admit(partner ? { name: typed } : player);
  }
  return html`<form class="field" onSubmit=${admitTyped} onInput=${clear}>
    ${children}
    <div class="with-button">
      <input
        aria-label="Name"
        placeholder="Name"
        autocomplete="off"
        enterkeyhint="go"
        value=${typed}
        onInput=${(event) => setTyped(event.target.value)}
      />
      <button class="main" disabled=${!typed.trim()}>${verb}</button>
      <${BotChoice}
        people=${names.filter((name) => !state.bots?.[name])}
        onBot=${([bot]) => admit(bot)}
      />
    </div>
    <${FieldProblem} problem=${problemAt("player")} />
    <div class="choices offered">
      ${offered.map(
        ([player]) =>
          html`<button type="button" aria-label="Add ${player.name}" onClick=${() => admit(player)}>
            + ${player.name}
          </button>`,
      )}
    </div>
  </form>`;
}

function JoinForm({ games, ...props }) {
  const { state } = props;
  const [team, setTeam] = useState("");
  const [handicap, setHandicap] = useState("");
  const takesHandicap = !team && games[state.game]?.handicap;
  const more = { team: team || undefined, handicap: (takesHandicap && handicap) || undefined };
  const join = (player) => ({ type: "join", player: { ...player, ...more } });
  return html`<${NewcomerForm} ...${props} verb="Join" commandFor=${join}>
    <h3>Somebody new</h3>
    <${Help} text="They throw last in the round, and everybody keeps their score." />
    <select aria-label="Side" value=${team} onInput=${(event) => setTeam(event.target.value)}>
      <option value="">On their own</option>
      ${state.sides.map(({ name }) => html`<option value=${name}>In a team with ${name}</option>`)}
    </select>
    ${
      takesHandicap &&
      html`<input
        type="number"
        aria-label="Handicap"
        placeholder="Handicap, if any"
        value=${handicap}
        onInput=${(event) => setHandicap(event.target.value)}
      />`
    }
  <//>`;
}

export function Substitute({ state, player, send }) {
  const names = state.sides.flatMap(({ players }) => players);
  const replace = (by) => ({ type: "substitute", player, by });
  const help = `They take over ${player}'s score and turn. The darts so far stay ${player}'s own.`;
  return html`<${NewcomerForm} ...${{ state, names, send }} verb="Replace" commandFor=${replace}>
    <${Help} text=${help} />
  <//>`;
}

export function Players({ state, games, send, open }) {
  const { sides, waiting = [] } = state;
  const seated = sides.flatMap(({ name: team, players }, side) =>
    players.map((name) => ({ name, side, note: name !== team && `for ${team}` })),
  );
  const rows = [
    ...seated.filter(({ name }) => !waiting.includes(name)),
    ...waiting.map((name) => ({ name, note: "from the next leg" })),
  ];
  // Under some rules partners cannot leave one by one.
  const teams = sides.filter(
    ({ name, players }) =>
      !players.includes(name) && players.filter((each) => !hasLeft(state, each)).length > 1,
  );
  return html`<div class="players">
    <div class="field">
      ${rows.map((row) => html`<${Row} ...${{ ...row, state, send, open }} />`)}
      ${teams.map(
        ({ name }) =>
          html`<button onClick=${() => send({ type: "leave", player: name })}>
            All of ${name} leave
          </button>`,
      )}
      <${Help} text="A leaver is ranked last, and the last side left wins. Undo takes it back." />
    </div>
    <${JoinForm} state=${state} games=${games} names=${rows.map(({ name }) => name)} send=${send} />
  </div>`;
}
