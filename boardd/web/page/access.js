// Reads the parameters after the address's #, and keeps the tokens that this browser is given.

import { keep, recall } from "./view.js";

export const asked = new URLSearchParams(location.hash.slice(1));

// Two tokens are kept, newest first, so a phone that opens the watch link does not lose control.
const tokens = [...new Set([asked.get("token"), ...recall("tokens", [])])]
  .filter(Boolean)
  .slice(0, 2);
let [token] = tokens;
if (asked.has("token")) {
  keep("tokens", tokens);
  // Once it is stored, the token leaves the address bar, where a whole pub could read it.
  if (recall("tokens", []).includes(token)) {
    asked.delete("token");
    history.replaceState(null, "", `#${asked}`);
  }
}
addEventListener("hashchange", () => location.reload());

export function goTo(choices) {
  for (const [key, value] of Object.entries(choices)) asked.set(key, value);
  // An open dialog has an entry in the history, to which Back should not return.
  if (history.state) location.replace(`#${asked}`);
  else location.hash = `${asked}`;
}

export class Locked extends Error {}

function request(path, token, body) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  return fetch(path, body ? { headers, method: "POST", body: JSON.stringify(body) } : { headers });
}

export async function fetchJson(path, body) {
  const response = await request(path, token, body);
  if (!response.ok) {
    const { error } = await response.json();
    throw Object.assign(new Error(error.message), { field: error.field });
  }
  return response.json();
}

/** Returns the boards and the role, using the best token that works. Watching may need no token. */
export async function signIn() {
  let best;
  for (const candidate of [...tokens, ""]) {
    if (best && (best.role === "control" || !candidate)) break;
    const response = await request("api/boards", candidate);
    if (response.status === 401) continue;
    if (!response.ok) throw new Error(response.statusText);
    [best, token] = [await response.json(), candidate];
  }
  if (!best) throw new Locked();
  return best;
}

export function openSocket(path) {
  const url = new URL(path, location.href.split("#")[0]);
  url.protocol = url.protocol.replace("http", "ws");
  return new WebSocket(url, ["boardd", ...(token ? [`token.${token}`] : [])]);
}
