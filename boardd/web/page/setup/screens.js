// The screens that the owner has chosen.

import { fetchJson } from "../access.js";
import { Card } from "../records/parts.js";
import { html, useEffect, useState } from "../view.js";
import { capital, plainText } from "../words.js";

function Screen({ screen, boards, send }) {
  const { id, name, shows_link, board } = screen;
  const change = (fields) => send({ type: "change", id, shows_link, board, ...fields });
  return html`<${Card} title=${name}>
    <p>
      ${shows_link ? "While it is idle, anybody who sees it can scan it and play." : "It only shows the scores."}
    </p>
    <div class="choices">
      <button onClick=${() => change({ shows_link: !shows_link })}>
        ${shows_link ? "Hide" : "Show"} the player link
      </button>
      ${
        boards.length > 1 &&
        html`<select
          aria-label="Board"
          onChange=${(event) => change({ board: event.target.value })}
        >
          ${boards.map((each) => html`<option selected=${each === board}>${each}</option>`)}
        </select>`
      }
      <button onClick=${() => send({ type: "forget", id })}>Forget this screen</button>
    </div>
  <//>`;
}

export function Screens({ session }) {
  const [screens, setScreens] = useState([]);
  const [problem, setProblem] = useState(null);
  async function send(change) {
    try {
      setScreens(await fetchJson("api/screens", change));
      setProblem(null);
      return true;
    } catch (error) {
      setProblem(capital(plainText(error.message)));
      return false;
    }
  }
  useEffect(() => void send(), []);
  async function choose(event) {
    event.preventDefault();
    const form = event.target;
    const { code, called } = form.elements;
    const name = called.value.trim() || `Screen ${screens.length + 1}`;
    if (await send({ type: "choose", code: code.value, name })) form.reset();
  }
  return html`<${Card} title="Choose a screen">
      <p>
        Open <b>${location.host}</b> in the TV's browser, and enter the code that it shows while no
        game is on. It then shows the scores, and between games the player link as a QR code.
      </p>
      <form class="choose-screen" onSubmit=${choose}>
        <input
          name="code"
          aria-label="Code"
          placeholder="Code"
          inputmode="numeric"
          autocomplete="off"
          required
        />
        <input name="called" aria-label="Its name" placeholder="Its name" autocomplete="off" />
        <button class="main">Choose</button>
      </form>
      ${problem && html`<p role="alert">${problem}</p>`}
    <//>
    ${screens.map((screen) => html`<${Screen} key=${screen.id} screen=${screen} boards=${session.boards} send=${send} />`)}`;
}
