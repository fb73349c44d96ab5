// What a plugin's picture may import. Plugins depend on these names, which docs/plugins.md lists.

export { html, useEffect, useState } from "../view.js";
export { figure, label, short } from "../words.js";
export { Figures, Meter, Name, Notes, Pips, Rows } from "./sides.js";
