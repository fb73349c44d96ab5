// A board's settings, as a form that is made from their schema.

import { propertiesOf } from "../remote/fields.js";
import { html, useState } from "../view.js";
import { label } from "../words.js";
import { Problem, Step, Waiting, boardPath, useAnswer, usePost } from "./parts.js";
import { Setting, asSent } from "./setting.js";

const OWN_GROUP = "Board";

/** Returns each setting's dotted key and schema, from within its sub-tables too. */
function fieldsOf(schema, settings, root = schema, within = "") {
  return propertiesOf(schema, root).flatMap(([key, each]) =>
    within + key in settings
      ? [[within + key, each]]
      : fieldsOf(each, settings, root, `${within}${key}.`),
  );
}

const groupOf = (key) => (key.includes(".") ? label(key.split(".")[0]) : OWN_GROUP);

function Form({ path, file, loaded }) {
  const [{ schema, settings }, setSaved] = useState(loaded);
  const [changes, setChanges] = useState({});
  const [post, problem, isBusy] = usePost();
  const fields = fieldsOf(schema, settings);
  const groups = [...new Set([OWN_GROUP, ...fields.map(([key]) => groupOf(key))])];
  const isChanged = Object.keys(changes).length > 0;
  const hasSaved = settings !== loaded.settings;

  async function save(event) {
    event.preventDefault();
    const changed = fields.filter(([key]) => key in changes);
    const sent = Object.fromEntries(changed.map(([key, it]) => [key, asSent(changes[key], it)]));
    const saved = await post(path, { settings: sent });
    if (!saved) return;
    setSaved(saved);
    // Whatever was typed while it was being saved is still to be saved.
    setChanges((latest) =>
      Object.fromEntries(
        Object.entries(latest).filter(([key, it]) => !(key in changes) || it !== changes[key]),
      ),
    );
  }

  const setting = ([key, schema]) =>
    html`<${Setting}
      key=${key}
      name=${key}
      schema=${schema}
      value=${key in changes ? changes[key] : (settings[key].value ?? undefined)}
      fixed=${settings[key].fixed}
      problem=${problem?.field === key ? problem : undefined}
      onChange=${(value) => setChanges({ ...changes, [key]: value })}
    />`;
  // What the page cannot change comes last.
  const inOrder = [false, true].flatMap((isFixed) =>
    fields.filter(([key]) => Boolean(settings[key].fixed) === isFixed),
  );
  return html`<form class="step" onSubmit=${save}>
    <p>Open a group, change what you like, and save. An empty field goes back to its default.</p>
    ${groups.map(
      (group) =>
        html`<details class="card" key=${group}>
          <summary>${group}</summary>
          <div class="step">${inOrder.filter(([key]) => groupOf(key) === group).map(setting)}</div>
        </details>`,
    )}
    <small>The configuration file is ${file}.</small>
    <footer>
      ${problem && !(problem.field in settings) && html`<${Problem} problem=${problem} />`}
      <p role="status">${hasSaved && !isChanged && "Saved, and in use."}</p>
      <button class="main" disabled=${isBusy || !isChanged}>Save</button>
    </footer>
  </form>`;
}

export function Settings({ board, file }) {
  const path = boardPath(board.name, "settings");
  const { answer, problem } = useAnswer(path);
  return html`<${Step} title="Settings of ${board.name}">
    ${answer ? html`<${Form} path=${path} file=${file} loaded=${answer} />` : html`<${Waiting} problem=${problem} />`}
  <//>`;
}
