import { html } from "../view.js";

/** The buttons that move one of a list's `items` up or down, or remove it. */
export function OrderButtons({ items, index, text, onChange }) {
  const others = items.filter((_, place) => place !== index);
  function mover(direction, arrow, to) {
    const moved = [...others.slice(0, to), items[index], ...others.slice(to)];
    return html`<button
      type="button"
      aria-label="Move ${text} ${direction}"
      disabled=${!items[to]}
      onClick=${() => onChange(moved)}
    >
      ${arrow}
    </button>`;
  }
  return html`${mover("up", "↑", index - 1)} ${mover("down", "↓", index + 1)}
    <button type="button" aria-label="Remove ${text}" onClick=${() => onChange(others)}>✕</button>`;
}
