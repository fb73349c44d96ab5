// Finds the picture of a game. A picture is a module that draws the state and knows no rules;
// docs/plugins.md lists what it exports. A game without one, or whose picture fails, gets `plain`.

import { showsCork } from "../state.js";
import { html, useEffect, useErrorBoundary, useState } from "../view.js";
import * as clock from "./around-the-clock.js";
import * as cork from "./cork.js";
import * as countUp from "./count-up.js";
import * as cricket from "./cricket.js";
import * as fight from "./fight.js";
import * as football from "./football.js";
import * as gg from "./gg.js";
import * as gotcha from "./gotcha.js";
import * as killer from "./killer.js";
import * as oneTwoOne from "./one-two-one.js";
import * as plain from "./plain.js";
import * as popdarts from "./popdarts.js";
import * as rounds from "./rounds.js";
import { baseball, golf } from "./scorecard.js";
import * as x01 from "./x01.js";

const staples = { 121: oneTwoOne, "around-the-clock": clock, "halve-it": rounds, shanghai: rounds };
const party = { baseball, "count-up": countUp, golf, gotcha, killer };
const none = () => undefined;
const OPTIONAL = {
  title: none,
  facts: none,
  outcome: none,
  latestDarts: none,
  onBoard: none,
  actionPlaces: none,
  actionNote: none,
};

const loaded = new Map(
  Object.entries({ ...staples, ...party, cricket, fight, football, gg, popdarts, x01 }),
);
const failed = new Set();
const redraws = new Set();
let catalogue = {};
let imports = 0;

const filesOf = (game) => game in catalogue && catalogue[game].picture;

/** Records each game's picture. It is called at each connection, so failed ones get another try. */
export function learnPictures(games) {
  catalogue = games;
  for (const game of failed) if (filesOf(game)) loaded.delete(game);
  failed.clear();
}

export const hasZones = (game) => game in catalogue && catalogue[game].has_zones;

function pictureOf(game) {
  if (!loaded.has(game) && filesOf(game)) load(game, filesOf(game));
  return { ...OPTIONAL, ...((!failed.has(game) && loaded.get(game)) || plain) };
}

/** Fetches a plugin's picture. The plain one stands in until it has come. */
async function load(game, { module, style }) {
  loaded.set(game, plain);
  try {
    // A browser remembers that an import failed, so each try needs an address of its own.
    const picture = await import(`${new URL(module, document.baseURI)}?${++imports}`);
    if (typeof picture.Panel !== "function") throw new Error("it exports no `Panel`");
    loaded.set(game, { ...picture, Panel: style ? styled(game, picture, style) : picture.Panel });
    redraws.forEach((redraw) => redraw({}));
  } catch (error) {
    giveUp(game, error);
  }
}

/** The style sheet comes and goes with the panel, so it never applies to another game. */
function styled(game, { Panel }, style) {
  const onError = () => giveUp(game, new Error("its style sheet did not load"));
  return (props) =>
    html`<link rel="stylesheet" href=${style} onError=${onError} /><${Panel} ...${props} />`;
}

function giveUp(game, error) {
  if (failed.has(game)) return;
  failed.add(game);
  console.error(`The picture of ${game} failed, so the plain one is shown.`, error);
  redraws.forEach((redraw) => redraw({}));
}

/** Wraps a component that has a `state`. It is given the `picture` of that game or its cork. */
export const withPicture = (Part) => (props) => {
  const { game } = props.state;
  const [, redraw] = useState();
  useEffect(() => {
    redraws.add(redraw);
    return () => redraws.delete(redraw);
  }, []);
  useErrorBoundary((error) => giveUp(game, error));
  const picture = showsCork(props.state) ? { ...OPTIONAL, ...cork } : pictureOf(game);
  // The key discards whatever a failed picture had half drawn.
  return html`<${Part} key=${failed.has(game)} ...${props} picture=${picture} />`;
};
