// Where a scorekeeper enters a dart: on the field itself, or with the buttons beneath it.

import { classes, html, useEffect, useState } from "../../view.js";
import { Field, YARDS, nameOf } from "./field.js";

/** Returns a line of guidance, and for each button its text, its help and what it enters. */
function choicesFor({ detail, sides, turn }, { kind, yard }) {
  const choice = (text, name) => [text, kind.help[name], { kind: name }];
  if (detail.play === "down") {
    return [
      detail.to_go === 100
        ? "Tap what was hit. Your own end zone is a safety."
        : "Hit an active target? Tap its line or end zone.",
      [choice("Miss", "miss"), choice("Touchdown", "touchdown")],
    ];
  }
  if (detail.play === "punt") {
    const punt = (yards) => [`${yards} yd`, yard.help[yards], { kind: "punt", yard: yards }];
    return ["How long was the punt? A miss goes 10 yards.", yard.enum.map(punt)];
  }
  if (kind.enum.includes("nearer")) {
    const [left, right] = sides.map(({ name }, side) => [
      name,
      "is nearer",
      { kind: side === turn.side ? "nearer" : "miss" },
    ]);
    return ["Whose dart is nearer the bull?", [left, choice("Level", "level"), right]];
  }
  return kind.enum.includes("bull")
    ? ["Where did the dart land?", [choice("Miss", "miss"), choice("Bull", "bull")]]
    : ["Did the dart hit its target?", [choice("Miss", "miss"), choice("Good", "good")]];
}

/** Returns what a tap on a line would enter, or null if that line cannot be tapped. */
function entryAt({ detail, sides }, yard, isInterception) {
  if (detail.play !== "down") return null;
  const ownGoal = sides[detail.offense].detail.attacks === "right" ? 0 : 100;
  if (yard === ownGoal) return detail.ball === ownGoal ? { kind: "own_end_zone" } : null;
  if (isInterception) return { kind: "interception", yard };
  return detail.active.includes(yard) ? { kind: "field", yard } : null;
}

export function Entry({ state, action, send }) {
  const [isInterception, setInterception] = useState(false);
  useEffect(() => setInterception(false), [state.seq]);
  const { properties } = action.parameters;
  const enter = (target) => send({ type: "action", name: action.name, ...target });
  const [guidance, choices] = choicesFor(state, properties);
  const at = (yard) => entryAt(state, yard, isInterception);
  const button = (text, help, attributes) =>
    html`<button aria-label=${text} ...${attributes}><b>${text}</b><small>${help}</small></button>`;
  return html`<div class=${classes("football-entry", { "is-interception": isInterception })}>
    <p class="guidance">${isInterception ? "Tap its line. The outer bull is the 50." : guidance}</p>
    <div class="turf">
      <${Field} state=${state} lit=${YARDS.filter(at)} height=${32} />
      <div class="yards" role="group" aria-label="The field">
        ${YARDS.map(
          (yard) =>
            html`<button
              aria-label=${nameOf(state, yard, "end zone")}
              disabled=${!at(yard)}
              onClick=${() => enter(at(yard))}
            />`,
        )}
      </div>
    </div>
    <div class="results">
      ${choices.map(([text, help, target]) => button(text, help, { onClick: () => enter(target) }))}
      ${
        state.detail.play === "down" &&
        button("Interception", properties.kind.help.interception, {
          "aria-pressed": isInterception,
          onClick: () => setInterception(!isInterception),
        })
      }
    </div>
  </div>`;
}
