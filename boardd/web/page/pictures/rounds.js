// Halve-It and Shanghai. The prompt and the zones give the target, which in a takeout may
// already be the next round's.

import { html } from "../view.js";
import { Rows } from "./sides.js";

export const hasNoRounds = true;

export const title = ({ detail }) => detail.title;

export const facts = ({ round, options }) => [
  `Round ${round} of ${options.round_limit || options.rounds.length}`,
];

export const Panel = ({ state }) => html`<${Rows} state=${state} under=${() => null} />`;
