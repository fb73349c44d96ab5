// Reads the parameters after the address's #, and keeps the tokens that this browser is given.

import { keep, recall } from "./view.js";

// Each role may do all that those after it may.
const ROLES = ["control", "play", "watch"];
// This is one for each role, and a new one whose role is not known yet.
const TOKENS_KEPT = 4;

export const asked = new URLSearchParams(location.hash.slice(1));

// Another site can put anything over a frame. So a framed page uses no secret that this browser
// keeps, and marks the token in its address as one that the daemon must only let watch.
export const isFramed = window.top !== window;

let tokens = isFramed ? asked.getAll("token").map((it) => `watch.${it}`) : recall("tokens", []);
let token;
let screenSecret = isFramed ? "" : asked.get("screen") || recall("screen", "");

/** Keeps a token beside the others, so that an owner who opens the player link stays the owner. */
export function keepToken(given) {
  tokens = [...new Set([given, token, ...tokens])].filter(Boolean).slice(0, TOKENS_KEPT);
  keep("tokens", tokens);
}

export function adoptToken(given) {
  token = given;
  keepToken(given);
}

export const hexOf = (bytes) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

export const randomHex = () => hexOf(crypto.getRandomValues(new Uint8Array(16)));

// Once it is stored, a secret leaves the address bar, where a whole pub could read it.
function hideIf(isStored, key) {
  if (!isStored) return;
  asked.delete(key);
  history.replaceState(null, "", `#${asked}`);
}

let isLinkNew = !isFramed && Boolean(asked.get("token"));
if (isLinkNew) {
  adoptToken(asked.get("token"));
  hideIf(recall("tokens", []).includes(token), "token");
}
if (!isFramed && asked.has("screen")) {
  keep("screen", screenSecret);
  hideIf(recall("screen", "") === screenSecret, "screen");
}
addEventListener("hashchange", () => location.reload());

export function goTo(choices) {
  for (const [key, value] of Object.entries(choices)) asked.set(key, value);
  // An open dialog has an entry in the history, to which Back should not return.
  if (history.state) location.replace(`#${asked}`);
  else location.hash = `${asked}`;
}

/** Says whether the daemon would take this type of command. Only a player is sent `limits`. */
export const may = ({ limits }, type) => !limits || !limits.refused.includes(type);

export const mayResume = ({ limits }, gameId) => !limits || limits.resumable.includes(gameId);

export class Locked extends Error {}

export const hasHadALink = () => tokens.length > 0;

function request(path, token, body, method = "GET") {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  if (!body) return fetch(path, { headers, method });
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  return fetch(path, { headers, method: "POST", body: sent });
}

async function unlessRefused(response) {
  if (response.ok) return response;
  const { message, field, offers } = (await response.json()).error;
  throw Object.assign(new Error(message), { field, offers });
}

const answerOf = async (response) => (await unlessRefused(response)).json();

export const fetchFile = (path) => request(path, token).then(unlessRefused);

export const fetchJson = (path, body) => request(path, token, body).then(answerOf);

export const fetchDeleting = (path) => request(path, token, null, "DELETE").then(answerOf);

/** Asks what this screen should show while idle. Its secret works once the owner has chosen it. */
export function describeScreen() {
  if (!screenSecret) {
    screenSecret = `screen-${randomHex()}`;
    keep("screen", screenSecret);
  }
  return request("api/screen", screenSecret).then(answerOf);
}

/** Returns the boards and the role, using the best token that works. Watching may need no token. */
export async function signIn() {
  let best;
  let isRevoked = false;
  for (const candidate of [...[screenSecret, ...tokens].filter(Boolean), ""]) {
    if (best && (best.role === "control" || !candidate)) break;
    const response = await request("api/boards", candidate);
    if (response.status === 401) {
      isRevoked = isRevoked || tokens.includes(candidate);
      continue;
    }
    if (!response.ok) throw new Error(response.statusText);
    const session = await response.json();
    if (best && ROLES.indexOf(session.role) >= ROLES.indexOf(best.role)) continue;
    [best, token] = [{ ...session, isRevoked }, candidate];
  }
  if (!best) throw new Locked();
  // The best token goes first, so that later links never push it out.
  if (isLinkNew && tokens.includes(token)) adoptToken(token);
  isLinkNew = false;
  return best;
}

export function openSocket(path) {
  const url = new URL(path, location.href.split("#")[0]);
  url.protocol = url.protocol.replace("http", "ws");
  return new WebSocket(url, ["boardd", ...(token ? [`token.${token}`] : [])]);
}
