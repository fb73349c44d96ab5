// Plays the daemon's calls in this browser: its effects, and then its words in the browser's voice.

import { html, useEffect, useState } from "./view.js";

// This is the daemon's own rule for its speaker.
const MOST_WAITING = 2;
// Some voices never report that they have ended, so each is given only this long.
const MS_A_LETTER = 150;
const LEAST_MS = 2000;
// Some systems' voices take SSML, or commands in square brackets.
const MARKUP = /[<>[\]]/g;
const NO_VOICE = "This browser has no voice, so the caller plays only its effects here.";
const NEEDS_A_TAP = "Tap this screen or press a key, so that the browser lets the caller be heard.";

const speech = window.speechSynthesis;
const Context = window.AudioContext || window.webkitAudioContext;
const followers = new Set();
const effects = new Map();
let audio, playing, onTrouble;
let waiting = [];
let isOn = false;
let hasSpoken = false;
let isRefused = false;

const hasVoice = () => hasSpoken || Boolean(speech && speech.getVoices().length);

function trouble() {
  if (!isOn) return null;
  if (isRefused || audio.state === "suspended") return NEEDS_A_TAP;
  return hasVoice() ? null : NO_VOICE;
}

const showTrouble = () => onTrouble && onTrouble(trouble());

async function effectOf(name) {
  if (!effects.has(name)) {
    const file = await (await fetch(`effects/${name}.wav`)).arrayBuffer();
    // Safari before 14.1 returns no promise.
    effects.set(name, await new Promise((...ends) => audio.decodeAudioData(file, ...ends)));
  }
  return effects.get(name);
}

async function sound(name, call) {
  // An effect that cannot be fetched is tried again next time, and the page shows the outage.
  const buffer = await effectOf(name).catch(() => null);
  if (!buffer || call !== playing || audio.state !== "running") return;
  const source = Object.assign(audio.createBufferSource(), { buffer });
  source.connect(audio.destination);
  source.start();
  call.stop = () => source.stop();
  await new Promise((resolve) => setTimeout(resolve, 1000 * buffer.duration));
}

function say(text, call) {
  return new Promise((resolve) => {
    const utterance = new SpeechSynthesisUtterance(text.replace(MARKUP, " "));
    utterance.lang = "en-GB";
    utterance.onstart = () => ((hasSpoken = true), showTrouble());
    utterance.onend = resolve;
    utterance.onerror = ({ error }) => {
      isRefused = error === "not-allowed";
      showTrouble();
      resolve();
    };
    // A browser that lists no voice is asked all the same, since some list theirs only once used.
    speech.speak(utterance);
    call.stop = () => speech.cancel();
    setTimeout(resolve, hasVoice() ? LEAST_MS + MS_A_LETTER * text.length : 0);
  });
}

async function playNext() {
  const call = (playing = waiting.shift());
  if (!call) return;
  for (const name of call.effects) if (call === playing) await sound(name, call);
  if (call === playing && call.text && speech) await say(call.text, call);
  if (call === playing) playNext();
}

function dropAll() {
  if (playing && playing.stop) playing.stop();
  playing = null;
  waiting = [];
}

function play(call) {
  if (call.interrupts) dropAll();
  waiting = [...waiting, { ...call }].slice(-MOST_WAITING);
  if (!playing) playNext();
}

// Browsers make sound only once a tap or a key has asked them to.
function allow() {
  if (!isOn) return;
  isRefused = false;
  audio.resume();
  showTrouble();
}

export function switchCaller(wanted) {
  isOn = wanted;
  if (isOn && !audio) {
    audio = Object.assign(new Context(), { onstatechange: showTrouble });
    if (speech) speech.onvoiceschanged = showTrouble;
    for (const type of ["click", "keydown"]) addEventListener(type, allow);
  }
  if (!isOn) dropAll();
  showTrouble();
}

/** Call this during the tap that asks for the caller, which is when an iPhone allows speech. */
export function tryCaller() {
  switchCaller(true);
  play({ effects: [], text: "Caller on.", interrupts: true });
}

export function takeCall(call) {
  followers.forEach((follow) => follow(call));
  if (isOn) play(call);
}

/** `follow` is given each call. Only the first one that a component passes is used. */
export function useCalls(follow) {
  useEffect(() => (followers.add(follow), () => followers.delete(follow)), []);
}

export function CallerTrouble() {
  const [text, setText] = useState(trouble);
  useEffect(() => {
    onTrouble = setText;
    showTrouble();
  }, []);
  return text && html`<p class="caution">${text}</p>`;
}
