// The menu that is worked from the board, and the darts that are thrown between games.

import { Board } from "../board.js";
import { Fit } from "../fit.js";
import { classes, html } from "../view.js";
import { short } from "../words.js";

const BULL = 25;
const HAND = 3;
const FEWEST_ROWS = 5;

/** While the darts are being pulled, the result stays on the screen. */
export const showsMenu = ({ menu }) => Boolean(menu) && menu.page !== "wait";

function Tile({ way, label, help, isUsual }) {
  return html`<li class=${classes("menu-tile", { "is-usual": isUsual })}>
    <b class="menu-way">${way}</b>
    <${Fit} class="menu-label" text=${label + (help || "")}>
      ${label}${help && html`<small>${help}</small>`}
    <//>
  </li>`;
}

export function BoardMenu({ state: { menu, zones, prompt } }) {
  const { page, title, choices, button } = menu;
  // The board's own numbers name the choices, so each lit wedge is marked with just that.
  const lit = (zones || []).map((zone, place) => {
    const { number } = choices[place];
    return { ...zone, side: 0, label: number === BULL ? "•" : String(number) };
  });
  const count = choices.length + Boolean(button);
  // A third column would be too narrow for a game's name.
  const rows = Math.max(FEWEST_ROWS, Math.ceil(count / 2));
  return html`<section class="board-menu is-${page}" aria-label="The board's menu">
      <${Fit} class="menu-title" text=${page === "starting" ? prompt : title} />
      <ul class=${classes("menu-tiles", { "are-many": count > rows })} style=${{ "--rows": rows }}>
        ${button && html`<${Tile} way="Button" label=${button} isUsual=${true} />`}
        ${choices.map(
          ({ number, ...choice }) =>
            html`<${Tile}
              way=${number === BULL ? "Bull" : number}
              isUsual=${number === BULL}
              ...${choice}
            />`,
        )}
      </ul>
      <p class="menu-how">Press the number on the board, or throw a dart at it.</p>
    </section>
    <div class="aiming is-menu"><${Board} zones=${lit} /></div>`;
}

export const FreeThrowBoard = ({ state }) =>
  html`<${Board} darts=${state.free_throw.darts.map((segment, n) => ({ segment, n, side: 0 }))} />`;

function FreeThrow({ darts, total }) {
  const slots = Array.from({ length: HAND }, (_, place) => darts[place]);
  return html`<div class="so-far free-throw">
    <div class="darts">
      ${slots.map((bed) => html`<span class=${classes("slot", { "is-thrown": bed })}>${bed && short(bed)}</span>`)}
    </div>
    <div class="total">${total}</div>
    <${Fit} class="recap" text="Free throw" />
  </div>`;
}

/** The strip that says how to start a game, below any darts that are thrown meanwhile. */
export const BetweenGames = ({ state: { free_throw: hand, prompt } }) =>
  html`<section class="turn between-games" aria-label="Between games">
    ${hand && html`<${FreeThrow} ...${hand} />`}
    <${Fit} class="prompt" text=${prompt} />
  </section>`;
