// Playing from a keyboard.

import { useEffect, useRef, useState } from "../view.js";

const KEYS = {
  n: { type: "next", tapped: true },
  m: { type: "dart", segment: "MISS" },
  u: { type: "undo" },
  r: { type: "redo" },
};

export const SHORTCUTS = "Type a dart, such as T20, and Enter. N next, M miss, U undo, R redo.";

/** Returns the dart that is being typed. */
export function useShortcuts(send) {
  const [typed, setTyped] = useState("");
  const keyboard = useRef({ text: "" }).current;
  keyboard.send = send;
  useEffect(() => {
    function onKey(event) {
      const isElsewhere = event.target.closest("input") || document.querySelector("dialog[open]");
      if (isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
      const [key, text] = [event.key.toLowerCase(), keyboard.text];
      if (text && key === "enter") {
        event.preventDefault();
        keyboard.send({ type: "dart", segment: text });
        keyboard.text = "";
      } else if (key === "escape" || key === "backspace") {
        keyboard.text = key === "escape" ? "" : text.slice(0, -1);
      } else if (!text && KEYS[key]) {
        if (!event.repeat) keyboard.send(KEYS[key]);
      } else if ((text ? /^[a-z\d]$/ : /^[sdtb\d]$/).test(key)) {
        // A button must not keep the focus, or Enter would press it once the text is erased.
        document.activeElement.blur();
        keyboard.text = (text + key).slice(0, 8);
      }
      setTyped(keyboard.text.toUpperCase());
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  return typed;
}
