import { fetchJson, goTo } from "../access.js";
import { html, useState } from "../view.js";
import { awardTitle, capital, label, plainText, titleOf } from "../words.js";
import { Advice } from "./advice.js";
import { BedMap, Trend } from "./charts.js";
import { GivenRating } from "./given-rating.js";
import { History } from "./history.js";
import { Card, Facts, Fetched, Meanings, Table, labelsOf } from "./parts.js";
import { Practice } from "./practice.js";

function Edit({ name }) {
  const [to, setTo] = useState("");
  const [problem, setProblem] = useState("");
  function change(type, warning) {
    if (warning && !confirm(`${warning} This cannot be undone.`)) return;
    fetchJson("api/player", { type, name, to: type === "delete" ? null : to }).then(
      () => goTo({ player: type === "delete" ? "" : to.trim() }),
      (error) => setProblem(capital(plainText(error.message))),
    );
  }
  return html`<${Card} title="Change this player">
    <p>Type a new name to rename, or another player's to merge this record into theirs.</p>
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

function Form({ player, terms }) {
  const { rating, flight, ppr, mpr, trends, provisional, rated_games: games } = player;
  const goBy = `Handicaps and seeding go by ${player.working_rating}.`;
  const given =
    player.given_rating && html`<p>Given a rating of ${player.given_rating}. ${goBy}</p>`;
  if (!rating) {
    return html`<${Card} title="Form">
      <p>No rating yet. To get one, finish a game that counts.</p>
      ${given}
      <${Meanings} of=${[terms.rating]} />
    <//>`;
  }
  return html`<${Card} title="Form">
    <${Facts}
      of=${{ rating, flight, ppr: ppr ?? "–", mpr: mpr ?? "–" }}
      captionOf=${labelsOf(terms)}
    />
    <p>${provisional ? "Provisional, from" : "From"} ${games} rated game${games > 1 && "s"}.</p>
    ${given}
    ${Object.entries(trends).map(
      ([key, figures]) =>
        figures.length > 1 && html`<${Trend} name=${terms[key].label} figures=${figures} />`,
    )}
    <${Meanings} of=${Object.values(terms)} />
  <//>`;
}

function Career({ game, title, career, checkouts = [], glossary }) {
  const shown = { ...career };
  // X01's pools the out rules, and is kept only for programs.
  if (game === "x01") delete shown.checkout_percent;
  const terms = Object.keys(shown).map((key) => glossary.career[key]);
  const rows = checkouts.map(({ out, hits, tries, percent }) => ({
    checkouts: `${label(out)} out`,
    hit: `${hits} of ${tries}`,
    rate: `${percent}%`,
  }));
  return html`<${Card} title=${title}>
    <${Facts} of=${shown} captionOf=${labelsOf(glossary.career)} />
    ${rows.length > 0 && html`<${Table} columns=${["checkouts", "hit", "rate"]} rows=${rows} />`}
    <details>
      <summary>What these mean</summary>
      <${Meanings} of=${[...terms, rows.length && glossary.checkouts]} />
    </details>
  <//>`;
}

export function Player({ name, games, glossary, session, canEdit }) {
  const [changes, setChanges] = useState(0);
  function show(player) {
    const { awards, beds, checkouts, head_to_head: rivals, games: careers } = player;
    const titleOfAward = (award) => awardTitle(games, Object.keys(careers), award);
    return html`<div class="cards">
        <${Form} player=${player} terms=${glossary.standing} />
        <${Practice} player=${player} session=${session} />
        <${Advice} name=${name} />
        ${Object.entries(careers).map(
          ([game, career]) =>
            html`<${Career}
              game=${game}
              title=${titleOf(games, game)}
              career=${career}
              checkouts=${checkouts[game]}
              glossary=${glossary}
            />`,
        )}
        ${Object.keys(awards).length > 0 && html`<${Card} title="Awards"><${Facts} of=${awards} captionOf=${titleOfAward} /><//>`}
        ${
          Object.keys(beds).length > 0 &&
          html`<${Card} title="Beds hit">
            <${BedMap} beds=${beds} /><small>The brighter a bed, the more often it was hit.</small>
          <//>`
        }
        ${
          rivals.length > 0 &&
          html`<${Card} title="Head to head"
            ><${Table} columns=${["name", "won", "lost", "games"]} rows=${rivals}
          /><//>`
        }
        ${canEdit && (player.provisional || !player.rating || player.given_rating) && html`<${GivenRating} player=${player} term=${glossary.given_rating} onSaved=${() => setChanges(changes + 1)} />`}
        ${canEdit && html`<${Edit} name=${name} />`}
      </div>
      <${History} games=${games} name=${name} />`;
  }
  const whatToDo = html`<p>
    A player gets a record by finishing a game. The others are under All players.
  </p>`;
  return html`<${Fetched}
    key=${changes}
    path="player"
    query=${{ name }}
    show=${show}
    ifRefused=${whatToDo}
  />`;
}
