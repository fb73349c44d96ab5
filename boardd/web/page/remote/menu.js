import { goTo, may } from "../access.js";
import { CallerSwitch } from "../scoreboard/moments.js";
import { isInPlay, ownScore } from "../state.js";
import { html } from "../view.js";
import { SHORTCUTS } from "./shortcuts.js";

export function Menu(props) {
  const { state, status, session, games, send, open, hasCaller, setCaller } = props;
  const game = games[state.game];
  const command = (type, text) =>
    may(props, type) && html`<button onClick=${() => send({ type })}>${text}</button>`;
  function advise() {
    const { options, turn } = state;
    goTo({
      view: "records",
      player: turn.player,
      out: options.out,
      bull: options.bull,
      score: ownScore(state, turn),
    });
  }
  return html`
    <div class="tiles">
      ${isInPlay(state) && html`<button onClick=${() => open({ kind: "players" })}>Players: join, leave or replace</button>`}
      ${isInPlay(state) && state.sides.length > 1 && html`<button onClick=${() => open({ kind: "concede" })}>Concede</button>`}
      ${state.game && [command("rematch", "Rematch"), command("abort", "Put this game away")]}
      <button onClick=${() => open({ kind: "unfinished" })}>Unfinished games</button>
      <button onClick=${() => goTo({ view: "records", player: "" })}>Records</button>
      ${state.game === "x01" && html`<button onClick=${advise}>Advice for ${state.turn.player}</button>`}
      <${CallerSwitch} isOn=${hasCaller} setOn=${setCaller} />
      <button onClick=${() => goTo({ view: "scoreboard" })}>Show as a scoreboard</button>
      <button onClick=${() => goTo({ view: "wall" })}>Every board in the venue</button>
      <button onClick=${() => goTo({ view: "competitions" })}>Competitions</button>
      ${
        session.boards.length > 1 &&
        html`<button onClick=${() => goTo({ board: "" })}>Another board</button>`
      }
      ${
        session.role === "control" &&
        html`<button onClick=${() => goTo({ view: "setup", section: "", step: "" })}>
          Set-up
        </button>`
      }
      ${status.released ? command("reclaim", "Take the board back") : command("release", "Free the board for its app")}
    </div>
    ${game && html`<p class="how-to-play"><b>${game.summary}</b> ${game.how_to_play}</p>`}
    ${session.role === "play" && html`<small>This phone has the player link. Set-up and earlier matches are for the owner.</small>`}
    ${props.isFar && session.role === "control" && html`<small>This board is another machine's, so here you have a player's limits.</small>`}
    <small class="for-keyboards">${SHORTCUTS}</small>
    <footer><button class="main" onClick=${() => open({ kind: "new" })}>New game</button></footer>
  `;
}
