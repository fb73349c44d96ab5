// Whether this daemon shares its records with the others on its broker.

import { Card } from "../records/parts.js";
import { html } from "../view.js";
import { Problem, Waiting, sentence, useAnswer, usePost } from "./parts.js";

const PATH = "api/setup/sharing";
const EVERY_MS = 500;

export function Sharing() {
  const { answer, problem } = useAnswer(PATH, EVERY_MS);
  const [post, refused, isBusy] = usePost();
  if (!answer) return html`<${Waiting} problem=${problem} />`;
  const { enabled, is_in_file: isInFile, standing, fault } = answer;
  return html`<${Card} title="Share records">
    <p>
      Machines on one broker share their finished matches and players, so that everybody has one
      history and one rating on every board. Renames, merges and deletions reach them all.
    </p>
    <p role="status"><b>${sentence(standing)}</b></p>
    <${Problem} problem=${problem || refused || (fault && { text: sentence(fault) })} />
    <button disabled=${isInFile || isBusy} onClick=${() => post(PATH, { enabled: !enabled })}>
      Turn sharing ${enabled ? "off" : "on"}
    </button>
    <small>
      ${isInFile ? "The configuration file sets this, and the file wins." : "What has been shared already stays where it is."}
    </small>
  <//>`;
}
