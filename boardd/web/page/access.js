// What the address says after its #, and the token that this browser has been given.

import { keep, recall } from "./view.js";

export const asked = new URLSearchParams(location.hash.slice(1));

let token = asked.get("token") ?? recall("token", "");
if (asked.has("token")) {
  keep("token", token);
  // Off the screen, where a whole pub could read it.
  if (recall("token") === token) {
    asked.delete("token");
    history.replaceState(null, "", `#${asked}`);
  }
}
addEventListener("hashchange", () => location.reload());

export function goTo(choices) {
  for (const [key, value] of Object.entries(choices)) asked.set(key, value);
  location.hash = `${asked}`;
}

export class Locked extends Error {}

export async function fetchJson(path) {
  const response = await fetch(path, {
    headers: token ? { Authorization: `Bearer ${token}` } : {},
  });
  if (response.status === 401) {
    if (!token) throw new Locked();
    // It was revoked. This machine may still watch without one.
    token = "";
    return fetchJson(path);
  }
  if (!response.ok) throw new Error((await response.json()).error.message);
  return response.json();
}

export function openSocket(path) {
  const url = new URL(path, location.href.split("#")[0]);
  url.protocol = url.protocol.replace("http", "ws");
  return new WebSocket(url, ["boardd", ...(token ? [`token.${token}`] : [])]);
}
