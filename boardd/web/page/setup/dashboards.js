// The sites that may frame the scoreboard, and the addresses to give them and OBS.

import { Card } from "../records/parts.js";
import { html, useState } from "../view.js";
import { Problem, ToCopy, Waiting, useAnswer, usePost } from "./parts.js";

const PATH = "api/setup/framing";

function Sites() {
  const { answer, problem } = useAnswer(PATH);
  const [changed, setChanged] = useState();
  const [post, refused, isBusy] = usePost();
  const sites = changed ?? answer;
  if (!sites) return html`<${Waiting} problem=${problem} />`;

  async function change(site, allowed) {
    const latest = await post(PATH, { site, allowed });
    if (latest) setChanged(latest);
    return latest;
  }
  async function add(event) {
    event.preventDefault();
    const form = event.target;
    if (await change(form.elements.site.value, true)) form.reset();
  }
  const row = ({ site, is_in_file: isInFile }) =>
    html`<p class="site" key=${site}>
      <b>${site}</b>
      ${
        isInFile
          ? html`<small>In the configuration file</small>`
          : html`<button
              aria-label="Remove ${site}"
              disabled=${isBusy}
              onClick=${() => change(site, false)}
            >
              Remove
            </button>`
      }
    </p>`;
  return html`${sites.length ? sites.map(row) : html`<p>No site may do so yet.</p>`}
    <form class="site" onSubmit=${add}>
      <input
        name="site"
        aria-label="The dashboard's address"
        placeholder="homeassistant.local:8123"
        inputmode="url"
        autocapitalize="off"
        autocomplete="off"
        required
      />
      <button class="main" disabled=${isBusy}>Allow</button>
    </form>
    <${Problem} problem=${refused} />`;
}

export function Dashboards({ session: { boards } }) {
  const { answer, problem } = useAnswer("api/setup/links");
  const [board, setBoard] = useState(boards[0]);
  if (!answer) return html`<${Waiting} problem=${problem} />`;
  const scoreboard = `${answer.links.watch.url}&${new URLSearchParams({ board })}`;
  return html`${
      boards.length > 1 &&
      html`<select aria-label="Board" onChange=${({ target }) => setBoard(target.value)}>
        ${boards.map((each) => html`<option selected=${each === board}>${each}</option>`)}
      </select>`
    }
    ${answer.is_local && html`<p class="is-due">Only this machine can open these addresses.</p>`}
    <${Card} title="The scoreboard in a dashboard">
      <p>Allow the dashboard's site to show the scoreboard. It can only ever watch.</p>
      <${Sites} />
      <p>Then paste this into its frame, such as Home Assistant's Webpage card.</p>
      <${ToCopy} label="The scoreboard's address" text=${scoreboard} />
      <small>A dashboard that is on HTTPS can only show a page that is on HTTPS too.</small>
    <//>
    <${Card} title="A score strip for OBS">
      <p>Add a Browser source as large as your video, and paste this as its URL.</p>
      <${ToCopy} label="The strip's address" text=${scoreboard.replace("/#", "/strip#")} />
      <small>It is empty while no game is on.</small>
    <//>`;
}
