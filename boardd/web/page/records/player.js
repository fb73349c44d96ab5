import { fetchJson, goTo } from "../access.js";
import { html, useState } from "../view.js";
import { awardTitle, label, plainText, titleOf } from "../words.js";
import { Advice } from "./advice.js";
import { BedMap, Trend } from "./charts.js";
import { History } from "./history.js";
import { Card, Facts, Fetched, Table } from "./parts.js";

function Edit({ name }) {
  const [to, setTo] = useState("");
  const [problem, setProblem] = useState("");
  function change(type, warning) {
    if (warning && !confirm(`${warning} This cannot be undone.`)) return;
    fetchJson("api/player", { type, name, to: type === "delete" ? null : to }).then(
      () => goTo({ player: type === "delete" ? "" : to.trim() }),
      (error) => setProblem(plainText(error.message)),
    );
  }
  return html`<${Card} title="Change this player">
    <input
      aria-label="Other name"
      placeholder="Other name"
      onInput=${(event) => setTo(event.target.value)}
    />
    <div class="choices">
      <button disabled=${!to} onClick=${() => change("rename")}>Rename</button>
      <button disabled=${!to} onClick=${() => change("merge", `Make ${name}'s games ${to}'s?`)}>
        Merge into
      </button>
      <button onClick=${() => change("delete", `Delete ${name}'s record?`)}>Delete</button>
    </div>
    <p role="alert">${problem}</p>
  <//>`;
}

export function Player({ name, games, canEdit }) {
  function show({
    rating,
    flight,
    ppr,
    mpr,
    awards,
    beds,
    trends,
    head_to_head: rivals,
    games: careers,
  }) {
    const lines = Object.entries(trends).map(([key, all]) => [
      label(key),
      all.filter((each) => each !== null),
    ]);
    const titleOfAward = (award) => awardTitle(games, Object.keys(careers), award);
    return html`<div class="cards">
        <${Card} title="Form">
          ${
            rating
              ? html`<${Facts} of=${{ rating, flight, ppr: ppr ?? "–", mpr: mpr ?? "–" }} />`
              : html`<p>A rating takes a game of X01 or Cricket.</p>`
          }
          ${lines.map(([name, figures]) => figures.length > 1 && html`<${Trend} name=${name} figures=${figures} />`)}
        <//>
        <${Advice} name=${name} />
        ${Object.entries(careers).map(([game, career]) => html`<${Card} title=${titleOf(games, game)}><${Facts} of=${career} /><//>`)}
        ${Object.keys(awards).length > 0 && html`<${Card} title="Awards"><${Facts} of=${awards} captionOf=${titleOfAward} /><//>`}
        <${Card} title="Beds hit"><${BedMap} beds=${beds} /><//>
        ${
          rivals.length > 0 &&
          html`<${Card} title="Head to head"
            ><${Table} columns=${["name", "won", "lost", "games"]} rows=${rivals}
          /><//>`
        }
        ${canEdit && html`<${Edit} name=${name} />`}
      </div>
      <${History} games=${games} name=${name} />`;
  }
  return html`<${Fetched} path="player" query=${{ name }} show=${show} />`;
}
