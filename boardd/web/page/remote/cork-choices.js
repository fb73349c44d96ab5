// Judging a level cork, and choosing after one, each with a single tap.

import { label } from "../words.js";
import { propertiesOf } from "./fields.js";

/** Returns a button's words and parameters for each way in which an action can be taken. */
function waysOf({ name, help, parameters }, { sides }) {
  const [[key, schema] = []] = propertiesOf(parameters);
  if (!key) return [{ text: label(name), help }];
  const nearest = schema.enum.length > 2 ? "nearest" : "nearer";
  return schema.enum.map((value) => ({
    given: { [key]: value },
    ...(key === "side"
      ? { text: `${sides[value].name} is ${nearest}` }
      : { text: schema.help[value].replace(/\.$/, ""), help }),
  }));
}

/** Once a cork is won, the state's actions are those of the leg that follows. */
const isCorkAction = ({ name }, { cork }) =>
  Boolean(cork) && ["nearest", "throw_first", "choose_game"].includes(name);

/** Returns the state's actions, with one for each way to take a cork's, so that none needs a form. */
export const withCorkChoices = (state) =>
  state.actions.flatMap((action) =>
    isCorkAction(action, state)
      ? waysOf(action, state).map((way) => ({ name: action.name, parameters: {}, ...way }))
      : [action],
  );
