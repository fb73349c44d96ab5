import { html, useEffect, useRef } from "../view.js";
import { useBackButton } from "./back.js";

/** A modal dialog. A tap outside closes it, and Escape or the browser's Back goes back a step. */
export function Modal({ onClose, onBack = onClose, depth = 1, children, ...attributes }) {
  const dialog = useRef();
  useBackButton(depth, onBack);
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current.showModal();
    return () => setTimeout(() => opener.focus());
  }, []);
  const onClick = (event) => event.target === dialog.current && onClose();
  return html`<dialog ref=${dialog} onClose=${onBack} onClick=${onClick} ...${attributes}>
    ${children}
  </dialog>`;
}

/** A sheet is a dialog that rises from the bottom of a phone, to where the thumb is. */
export function Sheet({ title, problem, children, ...steps }) {
  const { depth, onBack, onClose } = steps;
  return html`<${Modal} class="sheet" aria-label=${title} ...${steps}>
    <header>
      ${depth > 1 && html`<button aria-label="Back" onClick=${onBack}>‹</button>`}
      <h2>${title}</h2>
      <button aria-label="Close" onClick=${onClose}>✕</button>
    </header>
    <p class="problem" role="alert">${problem}</p>
    <div class="paper">${children}</div>
  <//>`;
}
