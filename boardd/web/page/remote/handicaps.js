// The handicaps of a new game: typed, or worked out from ratings.

import { Choice } from "../choice.js";
import { html } from "../view.js";
import { Field } from "./fields.js";
import { Help } from "./help.js";
import { MEDLEY } from "./options.js";
import { isSameName } from "./sides.js";
import { useRecordedPlayers } from "./sides-form.js";

const EVEN_HELP = "Even it up works the handicaps out from the players' ratings.";
const RATING_HELP =
  "Give anybody who has no rating one for this game, from 1 for a beginner to 18. Without it they count as the best here.";

/** Returns what the `start` command takes from this form for one player of a side. */
export function handicapOf({ name, game, draft: { isEven } }, side, place) {
  if (!game.handicap) return {};
  if (isEven) return { handicap: "auto", rating: side.ratings?.[place] };
  return { handicap: side.handicaps?.[name]?.[place] || undefined };
}

export function Handicaps({ name, game, draft: { sides, isEven }, change, problemAt }) {
  const recorded = useRecordedPlayers();
  const seats = sides
    .flatMap((side) => side.players.map((player, place) => ({ side, player, place })))
    .map((seat, index) => ({ ...seat, index }));
  const changeSide = (side, part) =>
    change({ sides: sides.map((each) => (each === side ? { ...side, ...part } : each)) });
  function handicap({ side, player, place, index }) {
    const own = side.handicaps?.[name];
    return html`<${Field}
      name="handicap"
      caption="${player.name}'s handicap"
      schema=${{ type: "integer", default: 0 }}
      value=${own?.[place]}
      problem=${problemAt(`handicap ${index}`)}
      onChange=${(value) =>
        changeSide(side, { handicaps: { ...side.handicaps, [name]: { ...own, [place]: value } } })}
    />`;
  }
  const rating = ({ side, player, place, index }) =>
    html`<${Field}
      name="rating"
      caption="${player.name}'s rating"
      schema=${{ type: "number" }}
      placeholder="1 to 18"
      value=${side.ratings?.[place]}
      problem=${problemAt(`rating ${index}`)}
      onChange=${(value) => changeSide(side, { ratings: { ...side.ratings, [place]: value } })}
    />`;
  const isRated = ({ name, bot, guest }) =>
    bot || (!guest && recorded.some((each) => isSameName(each.name, name) && each.working_rating));
  const unrated = seats.filter(({ player }) => !isRated(player));
  // One number cannot be both points in one leg and marks in the next.
  const takesNumbers = name !== MEDLEY;
  return html`<fieldset class="field handicaps">
    <legend>Handicaps</legend>
    <${Help} text=${takesNumbers ? `${game.handicap} ${EVEN_HELP}` : EVEN_HELP} />
    <${Choice} isChosen=${Boolean(isEven)} onClick=${() => change({ isEven: !isEven })}>
      Even it up
    <//>
    ${isEven && unrated.length > 0 && [html`<${Help} text=${RATING_HELP} />`, unrated.map(rating)]}
    ${!isEven && takesNumbers && seats.map(handicap)}
  </fieldset>`;
}
