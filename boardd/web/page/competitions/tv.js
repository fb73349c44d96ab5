// Competitions on a TV. What does not fit is shown in turn, so nobody has to scroll.

import { asked, goTo, isFramed } from "../access.js";
import { Fit } from "../fit.js";
import { Alerts } from "../scoreboard/alerts.js";
import { html, useEffect, useState } from "../view.js";
import { capital } from "../words.js";
import {
  bracketsOf,
  heatsOf,
  matchesOf,
  pack,
  partsOf,
  placesOf,
  rowsOf,
  tablesOf,
} from "./layout.js";
import { Bracket, List } from "./parts.js";
import { factsOf, lineUpOf, noteOn, troublesOf } from "./words.js";

const PAGE_MS = 10000;
const MOST_ROWS = 8;
const MOST_ROUNDS = 5;
// A column of lists has this many lines, and a list's heading and margin take two.
const MOST_LINES = 20;
const HEADING_LINES = 2;
const ROWS_A_PIECE = 16;
// The side of the screen has room for this many matches of two sides, and keeps some for the next.
const MOST_FIXTURES = 9;
const MOST_ON_NOW = 6;
const NAMES_A_FIXTURE = 4;

const sum = (items, costOf) => items.reduce((total, item) => total + costOf(item), 0);
const linesOf = ({ rows }) => rows.length + HEADING_LINES;
const roomFor = ({ sides }) => Math.ceil(sides.length / NAMES_A_FIXTURE);
const inTurn = (pages, tick) => pages[tick % pages.length];

function listPages(state, lists) {
  const pieces = lists.flatMap((list) =>
    pack(list.rows, ROWS_A_PIECE).map((rows) => ({ ...list, rows })),
  );
  return pack(pack(pieces, MOST_LINES, linesOf), 2).map((columns) => {
    const lines = Math.max(...columns.map((column) => sum(column, linesOf)));
    const fontSize = `${Math.min(columns.length > 1 ? 1.5 : 3, 29 / lines)}rem`;
    return html`<div class="rankings" style=${{ fontSize }}>
      ${columns.map((column) => html`<div>${column.map((list) => html`<${List} state=${state} list=${list} />`)}</div>`)}
    </div>`;
  });
}

function bracketPages(state) {
  return bracketsOf(state)
    .flatMap((bracket) => partsOf(bracket, MOST_ROWS, MOST_ROUNDS))
    .filter(({ isReached }) => isReached)
    .map(({ trees, rounds }) => {
      const fontSize = `${Math.min(3, 9.6 / rowsOf(trees), 6 / rounds.length)}rem`;
      return html`<div class="whole" style=${{ fontSize }}>
        <${Bracket} state=${state} trees=${trees} rounds=${rounds} />
      </div>`;
    });
}

function pagesOf(state) {
  const hasPlaces = state.winner !== null && state.format !== "round-robin";
  return [
    ...listPages(state, hasPlaces ? [placesOf(state)] : []),
    ...listPages(state, [...tablesOf(state), ...heatsOf(state)]),
    ...bracketPages(state),
  ];
}

function Fixture({ state, match }) {
  const isPair = match.sides.length === 2 && match.sides.every(({ legs }) => legs !== undefined);
  const note = noteOn(match) || (isPair && match.sides.map(({ legs }) => legs).join("–"));
  return html`<li class="fixture is-${match.status}" style=${{ "--room": roomFor(match) }}>
    <small><span>${match.label}</span> <b>${note}</b></small>
    <${Fit} class="line-up" text=${lineUpOf(state, match)} />
  </li>`;
}

/** `tick` counts the pages of this competition that have been shown. */
function Fixtures({ state, tick }) {
  let room = MOST_FIXTURES;
  function section(title, matches = []) {
    const shown = matches.filter((match) => (room -= roomFor(match)) >= 0);
    return (
      shown.length > 0 &&
      html`<h2>${title}</h2>
        <ul aria-label=${title}>
          ${shown.map((match) => html`<${Fixture} key=${match.number} state=${state} match=${match} />`)}
        </ul>`
    );
  }
  return html`<aside class="fixtures">
    ${section("On now", inTurn(pack(matchesOf(state, state.on_now), MOST_ON_NOW, roomFor), tick))}
    ${section("Next", matchesOf(state, state.next))}
    ${section(
      "Results",
      matchesOf(state, state.recent).filter(({ sides }) => sides.length === 2),
    )}
  </aside>`;
}

/** Returns the chosen competition, or else those that are going on, or else all. */
function shownOf(views) {
  const chosen = views.filter(({ id }) => id === asked.get("competition"));
  const going = views.filter(({ state }) => state.phase !== "finished");
  return [chosen, going].find((some) => some.length) || views;
}

function Showing({ view, page, number, count, lap, games }) {
  const { state } = view;
  return html`<div class="alerts" role="alert">
      ${troublesOf(view)
        .slice(0, 1)
        .map((text) => html`<p class="caution">${capital(text)}</p>`)}
    </div>
    <header>
      <h1><bdi>${state.name}</bdi></h1>
      <${Fit} class="facts" text=${factsOf(state, games)} />
      ${count > 1 && html`<p class="place">Page ${number} of ${count}</p>`}
    </header>
    <main>${page}<${Fixtures} state=${state} tick=${lap * count + number - 1} /></main>
    <${Fit} class="advice" text=${state.prompt} />`;
}

export function CompetitionsTv({ competitions, games, isLost }) {
  const [tick, setTick] = useState(0);
  useEffect(() => {
    const timer = setTimeout(() => setTick(tick + 1), PAGE_MS);
    return () => clearTimeout(timer);
  }, [tick]);
  document.title = "Competitions · boardd";
  const pages = shownOf([...competitions.values()]).flatMap((view) =>
    pagesOf(view.state).map((page, index, all) => ({
      view,
      page,
      number: index + 1,
      count: all.length,
    })),
  );
  return html`<nav class="way-back">
      ${pages.length > 1 && html`<button data-repeats="page" onClick=${() => setTick(tick + 1)}>Next page</button>`}
      ${!isFramed && html`<button onClick=${() => goTo({ view: "competitions" })}>Find a match</button>`}
      <button onClick=${() => goTo({ view: "" })}>Back to play</button>
    </nav>
    <div class="tv competition ${isLost ? "is-lost" : ""}">
      <${Alerts} isLost=${isLost} />
      ${
        pages.length
          ? html`<${Showing}
              ...${inTurn(pages, tick)}
              lap=${Math.floor(tick / pages.length)}
              games=${games}
            />`
          : html`<main>
              <p class="welcome">
                <b>No competition is on</b>
                <small
                  >The owner makes one on a phone, under ☰ › Competitions. It then shows
                  here.</small
                >
              </p>
            </main>`
      }
    </div>`;
}
