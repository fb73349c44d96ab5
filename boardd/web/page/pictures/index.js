// Each game's picture is a module, which draws the state and knows no rules. It exports a `Panel`,
// and may export `title`, `facts` and `hasNoRounds` for the heading, the turn's `outcome` and
// `latestDarts`, and `onBoard` for the drawn board. Other games get the plain one.

import * as cricket from "./cricket.js";
import * as fight from "./fight.js";
import * as football from "./football.js";
import * as gg from "./gg.js";
import * as plain from "./plain.js";
import * as popdarts from "./popdarts.js";
import * as x01 from "./x01.js";

const PICTURES = new Map(Object.entries({ cricket, fight, football, gg, popdarts, x01 }));

export const pictureOf = (state) => PICTURES.get(state.game) ?? plain;
