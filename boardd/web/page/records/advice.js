import { asked } from "../access.js";
import { Choice } from "../choice.js";
import { html, useState } from "../view.js";
import { capital, label, spoken } from "../words.js";
import { ScoreMap } from "./charts.js";
import { Card, Fetched } from "./parts.js";

const DARTS_A_TURN = 3;

function Route({ route, leaves, chance, turns }) {
  const takesLonger = route.length > DARTS_A_TURN;
  const percent = Math.round(100 * chance);
  const thisTurn = percent ? `${percent}% this turn` : "Under 1% this turn";
  return html`${takesLonger && html`<p>No three darts finish this, so it takes more than one turn.</p>`}
    <ol>
      ${route.map(
        (bed, dart) =>
          html`<li>
            <b>${capital(spoken(bed))}</b>${" "}
            <small>${leaves[dart] ? `leaves ${leaves[dart]}` : "finishes"}</small>
          </li>`,
      )}
    </ol>
    <small>${!takesLonger && `${thisTurn}. `}${turns} turns on average.</small>`;
}

export function Advice({ name }) {
  const [rules, setRules] = useState({
    out: asked.get("out") || "double",
    bull: asked.get("bull") || "fat",
  });
  const [score, setScore] = useState(asked.get("score") || "80");
  const choices = (key, values) =>
    values.map(
      (value) =>
        html`<${Choice}
          isChosen=${rules[key] === value}
          onClick=${() => setRules({ ...rules, [key]: value })}
        >
          ${label(value)} ${key}
        <//>`,
    );

  function show(advice, isStale) {
    if (!advice.spread_mm) return html`<p>${capital(advice.reason)}.</p>`;
    const finish = advice.finishes[Number(score)];
    const scores = Object.keys(advice.finishes);
    return html`
      <p>
        Your spread is <b>${advice.spread_mm} mm</b>, from ${advice.darts} darts. To score, aim at
        the <b>${spoken(advice.aim.segment)}</b>, marked below, for ${advice.aim.points} a dart.
      </p>
      <${ScoreMap} ...${advice} />
      <div class="choices">${choices("out", ["straight", "double", "master"])}</div>
      <div class="choices">${choices("bull", ["fat", "split"])}</div>
      <label class="field">
        <span>To finish from</span>
        <input
          inputmode="numeric"
          value=${score}
          onInput=${(event) => setScore(event.target.value)}
        />
      </label>
      <div class="route" role="status">
        ${isStale ? "Working it out…" : finish ? html`<${Route} ...${finish} />` : `Type a score from ${scores[0]} to ${scores.pop()}.`}
      </div>
    `;
  }

  return html`<${Card} title="Where to aim">
    <${Fetched}
      path="advice"
      query=${{ name, ...rules }}
      show=${show}
      waiting="Working it out"
      keepsLast
    />
  <//>`;
}
