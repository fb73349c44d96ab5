// Fetches a view when it is first shown, so that an old TV never has to parse a newer browser's code.

import { goTo } from "./access.js";
import { Notice } from "./notice.js";
import { html, useEffect, useState } from "./view.js";

function Failure({ error }) {
  if (error instanceof SyntaxError) {
    return html`<${Notice} title="This browser can show only the scoreboard">
      <p>The other views need a newer one, such as a phone's.</p>
      <button onClick=${() => goTo({ view: "scoreboard" })}>Show the scoreboard</button>
    <//>`;
  }
  return html`<${Notice} title="The page did not load">
    <button onClick=${() => location.reload()}>Try again</button>
  <//>`;
}

const loadStyles = (name) =>
  new Promise((onload, onerror) => {
    const link = { rel: "stylesheet", href: `styles/${name}.css`, onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), link));
  });

/** Returns a component that stands for the one to which `load` resolves, with its style sheets. */
export const onDemand =
  (load, styles = []) =>
  (props) => {
    const [{ View, error }, setLoaded] = useState({});
    useEffect(() => {
      Promise.all([load(), ...styles.map(loadStyles)]).then(
        ([View]) => setLoaded({ View }),
        (error) => setLoaded({ error }),
      );
    }, []);
    if (error) return html`<${Failure} error=${error} />`;
    return View ? html`<${View} ...${props} />` : html`<${Notice} title="Connecting" />`;
  };
