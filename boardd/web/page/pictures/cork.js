// The cork: each side's dart at the bull, and then who is nearest.

import { html } from "../view.js";
import { capital, short, spoken } from "../words.js";
import { Name, sideClasses } from "./sides.js";

const FOR = {
  start: "Nearest the bull throws first",
  choice: "Nearest the bull picks first",
  settle: "Nearest the bull wins the leg",
};

const parameterOf = ({ actions }, name, key) => {
  const action = actions.find((each) => each.name === name);
  return action ? action.parameters.properties[key] : {};
};

/** Returns the games of a choice leg while one is to be picked. */
const gamesOnOffer = (state) =>
  Object.values(parameterOf(state, "choose_game", "game").help || {}).map((line) =>
    line.replace(/^Play |\.$/g, ""),
  );

const whereIs = ({ mm, segment }) =>
  mm === undefined
    ? capital(spoken(segment).replace(/^\d/, "single $&"))
    : `${mm} mm from the centre`;

export const hasNoRounds = true;

export const title = (state) => (gamesOnOffer(state).length ? "Choice" : "Cork");

export const facts = (state) => [!gamesOnOffer(state).length && FOR[state.cork.purpose]];

/** The games' buttons stay where they are once the first throw has been taken. */
export const actionPlaces = (state) => (gamesOnOffer(state).length ? [["throw_first"]] : []);

export const onBoard = ({ cork }) => ({ darts: cork.darts.map((dart) => ({ ...dart, mark: "" })) });

export function Panel({ state }) {
  const { darts, winner } = state.cork;
  const level = darts.length ? parameterOf(state, "nearest", "side").enum || [] : [];
  const nearest = state.sides.length > 2 ? "Nearest" : "Nearer";
  function row(_, index) {
    const dart = darts.find(({ side }) => side === index);
    const isLevel = level.includes(index);
    const tag = winner === index ? nearest : isLevel && "Level";
    return html`<div class=${sideClasses(state, index, "row")}>
      <div class="about">
        <${Name} state=${state} index=${index} tag=${tag} />
        <p class="figures">${dart ? whereIs(dart) : "\u00a0"}${isLevel && ", so throw again"}</p>
      </div>
      <p class="score is-long">${dart ? short(dart.segment) : "–"}</p>
    </div>`;
  }
  const offered = gamesOnOffer(state);
  const isFirstOpen = state.actions.some(({ name }) => name === "throw_first");
  const choices = [...(isFirstOpen ? ["First throw"] : []), ...offered];
  return html`<div class="rows ${offered.length ? "share-room" : ""}">${state.sides.map(row)}</div>
    ${
      offered.length > 0 &&
      html`<p class="on-offer side-${state.turn.side}">
        <span>${state.turn.player} picks</span> ${choices.map((each) => html`<b>${each}</b>`)}
      </p>`
    }`;
}
