import { html } from "./view.js";

// A scanner needs this many light squares around the code.
const BORDER = 4;

/** In each of the `rows`, 1 is a dark square and 0 a light one. */
export function QrCode({ rows, label }) {
  const size = rows.length + 2 * BORDER;
  const squaresOf = (row, y) =>
    Array.from(row, (square, x) => (square === "1" ? `M${x + BORDER} ${y + BORDER}h1v1h-1z` : ""));
  return html`<svg class="qr-code" viewBox="0 0 ${size} ${size}" role="img" aria-label=${label}>
    <rect width=${size} height=${size} />
    <path d=${rows.flatMap(squaresOf).join("")} />
  </svg>`;
}
