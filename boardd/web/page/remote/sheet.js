import { html, useEffect, useRef } from "../view.js";

/** A modal dialog that a tap outside, or Escape, closes. */
export function Modal({ onClose, children, ...attributes }) {
  const dialog = useRef();
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current.showModal();
    return () => setTimeout(() => opener.focus());
  }, []);
  const onClick = (event) => event.target === dialog.current && onClose();
  return html`<dialog ref=${dialog} onClose=${onClose} onClick=${onClick} ...${attributes}>
    ${children}
  </dialog>`;
}

/** A sheet is a dialog that rises from the bottom of a phone, to where the thumb is. */
export function Sheet({ title, problem, onClose, children }) {
  return html`<${Modal} class="sheet" aria-label=${title} onClose=${onClose}>
    <div class="paper">
      <header>
        <h2>${title}</h2>
        <button aria-label="Close" onClick=${onClose}>✕</button>
      </header>
      ${children}
      <p class="problem" role="alert">${problem}</p>
    </div>
  <//>`;
}
