import { asked } from "../access.js";
import { Choice } from "../choice.js";
import { html, useState } from "../view.js";
import { capital, label, short, spoken } from "../words.js";
import { ScoreMap } from "./charts.js";
import { Card, Fetched } from "./parts.js";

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

  function show(advice) {
    if (!advice.spread_mm) return html`<p>${capital(advice.reason)}.</p>`;
    const finish = advice.finishes[score.trim()];
    return html`
      <p>
        Your spread is <b>${advice.spread_mm} mm</b>, from ${advice.darts} darts. To score, aim at
        the <b>${spoken(advice.aim.segment)}</b>, marked below, for ${advice.aim.points} a dart.
      </p>
      <${ScoreMap} ...${advice} />
      <label class="field">
        <span>To finish from</span>
        <input
          inputmode="numeric"
          value=${score}
          onInput=${(event) => setScore(event.target.value)}
        />
      </label>
      <p class="route" role="status">
        ${
          finish
            ? html`<b>${finish.route.map(short).join(" · ")}</b>${" "}
                <small
                  >${Math.round(100 * finish.chance)}% this turn, ${finish.turns} turns on
                  average</small
                >`
            : "Give a score that is left, up to 180."
        }
      </p>
    `;
  }

  return html`<${Card} title="Where to aim">
    <div class="choices">
      ${choices("out", ["straight", "double", "master"])}${choices("bull", ["fat", "split"])}
    </div>
    <${Fetched} path="advice" query=${{ name, ...rules }} show=${show} waiting="Working it out" />
  <//>`;
}
