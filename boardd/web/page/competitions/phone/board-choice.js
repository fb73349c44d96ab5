import { Choice } from "../../choice.js";
import { html } from "../../view.js";

/** Chooses where matches are played. With none `chosen`, they are played on any board. */
export function BoardChoice({ all, chosen, onChange }) {
  const toggled = (board) =>
    chosen.includes(board) ? chosen.filter((each) => each !== board) : [...chosen, board];
  return html`<fieldset class="field">
    <legend>Boards</legend>
    <div class="choices">
      <${Choice} isChosen=${!chosen.length} onClick=${() => onChange([])}>Any free board<//>
      ${[...new Set([...all, ...chosen])].map(
        (board) =>
          html`<${Choice}
            isChosen=${chosen.includes(board)}
            onClick=${() => onChange(toggled(board))}
            >${board}<//
          >`,
      )}
    </div>
  </fieldset>`;
}
