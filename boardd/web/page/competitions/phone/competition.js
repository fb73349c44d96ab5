// One competition on a phone, in sections.

import { goTo } from "../../access.js";
import { Choice } from "../../choice.js";
import { Download } from "../../setup/download.js";
import { sentence } from "../../setup/parts.js";
import { html, useKept, useState } from "../../view.js";
import { ordinal } from "../../words.js";
import { bracketsOf, heatsOf, matchesOf, placesOf, tablesOf, treesOf } from "../layout.js";
import { Bracket, List, Match } from "../parts.js";
import { factsOf, troublesOf } from "../words.js";
import { pathOf, useAllMatches } from "./api.js";
import { Controls, EntrantSheet, NextWeek } from "./controls.js";
import { MatchSheet } from "./match-sheet.js";
import { MyMatch } from "./my-match.js";

const DOWNLOADS = { matches: "results", tables: "tables", places: "places" };

function Matches({ title, matches, ...props }) {
  if (!matches.length) return null;
  return html`<section class="matches" aria-label=${title}>
    <h2>${title}</h2>
    ${matches.map((match) => html`<${Match} key=${match.number} ...${props} match=${match} />`)}
  </section>`;
}

function Now(props) {
  const { state, mayRun } = props;
  const held = state.matches.filter(({ status, dispute }) => dispute || status === "postponed");
  return html`${mayRun && html`<${NextWeek} ...${props} />`}
    <${MyMatch} ...${props} />
    ${state.winner !== null && html`<${List} ...${props} list=${placesOf(state)} />`}
    ${mayRun && html`<small>Tap a match to award it, move it or correct its result.</small>`}
    <${Matches} ...${props} title="On now" matches=${matchesOf(state, state.on_now)} />
    <${Matches} ...${props} title="Waiting for the organizer" matches=${held} />
    <${Matches} ...${props} title="Next" matches=${matchesOf(state, state.next)} />
    <${Matches} ...${props} title="Results" matches=${matchesOf(state, state.recent)} />`;
}

function Standings(props) {
  const { state } = props;
  return html`${[...tablesOf(state), ...heatsOf(state)].map((list) => html`<${List} ...${props} list=${list} />`)}
  ${state.tables.length > 0 && html`<small>Played, won and lost. Tables go by matches won, legs won, legs lost, and then head to head.</small>`}
  ${bracketsOf(state).map(
    ({ title, matches, rounds }) =>
      html`<h2>${title} ${rounds.length > 2 && html`<small>Swipe for later rounds</small>`}</h2>
        <div class="sideways">
          <${Bracket} ...${props} rounds=${rounds} trees=${treesOf(matches, rounds)} />
        </div>`,
  )}`;
}

/** A league can have 2,016 matches, so one round is drawn at a time. */
function Rounds(props) {
  const { state } = props;
  const [first] = matchesOf(state, [...state.on_now, ...state.next, ...state.recent]);
  const [shown, setShown] = useState(first?.round ?? 0);
  const matches = state.matches.filter(({ round }) => round === shown);
  return html`<select aria-label="Round" onChange=${({ target }) => setShown(Number(target.value))}>
      ${state.rounds.map(
        ({ label, week }, index) =>
          html`<option value=${index} selected=${index === shown}>
            ${label}${week && `, week ${week}`}
          </option>`,
      )}
    </select>
    <${Matches} ...${props} title=${state.rounds[shown].label} matches=${matches} />`;
}

function Entrants({ state, mayRun, open }) {
  const noteOn = ({ withdrawn, place, rating }) =>
    [
      withdrawn && "Withdrawn",
      place && `Placed ${ordinal(place)}`,
      rating && `Rating ${rating.toFixed(1)}`,
    ]
      .filter(Boolean)
      .join(" · ");
  return html`<small>In the order of seeding. ${mayRun && "Tap one to withdraw them."}</small>
    ${state.entrants.map(
      (each, entrant) =>
        html`<${mayRun ? "button" : "p"}
          class="past-game"
          onClick=${mayRun ? () => open({ entrant }) : undefined}
        >
          <b>${entrant + 1}. <bdi>${each.name}</bdi></b> <small>${noteOn(each)}</small>
        <//>`,
    )}`;
}

function More(props) {
  const { view, state, mayRun, session } = props;
  const tables = Object.keys(DOWNLOADS).filter(
    (table) => table !== "tables" || state.tables.length,
  );
  return html`<button onClick=${() => goTo({ view: "bracket" })}>Show as on a TV</button>
    <small>On a TV's scoreboard, choose Venue, and then Competitions.</small>
    ${tables.map(
      (table) =>
        html`<${Download} path="${pathOf(view)}/csv?table=${table}" next="A spreadsheet opens it.">
          Download the ${DOWNLOADS[table]} as CSV
        <//>`,
    )}
    ${mayRun && html`<${Controls} ...${props} />`}
    ${!view.is_own && session.role === "control" && html`<p>To change it, use the owner's link of the machine that runs it, ${view.organizer}.</p>`}`;
}

export function Competition(page) {
  const { view, games, session } = page;
  const state = useAllMatches(view);
  const [shown, setShown] = useState("Now");
  const [sheet, open] = useState(null);
  const [mine, setMine] = useKept(`entrant in ${view.id}`, undefined);
  const sections = {
    Now,
    [bracketsOf(state).length && !state.tables.length ? "Bracket" : "Tables"]: Standings,
    Matches: Rounds,
    Entrants,
    More,
  };
  const mayRun = view.is_own && session.role === "control";
  const onMatch = ({ number }) => open({ number });
  const props = { ...page, state, mayRun, mine, setMine, open, onMatch };
  const Sheet = sheet && ("number" in sheet ? MatchSheet : EntrantSheet);
  return html`<p><small>${factsOf(state, games)}</small></p>
    <p role="status"><b>${state.prompt}</b></p>
    ${troublesOf(view).map((text) => html`<p class="field-problem" role="alert">${sentence(text)}</p>`)}
    <nav aria-label="Sections">
      ${Object.keys(sections).map(
        (name) =>
          html`<${Choice} isChosen=${name === shown} onClick=${() => setShown(name)}>${name}<//>`,
      )}
    </nav>
    <${sections[shown]} ...${props} />
    ${sheet && html`<${Sheet} ...${props} ...${sheet} onClose=${() => open(null)} />`}`;
}
