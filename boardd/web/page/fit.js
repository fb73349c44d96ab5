// Text that shrinks to fit its box. Fonts differ from one TV to the next, so it is measured.

import { html, useEffect, useRef } from "./view.js";

const STEP = 0.88;
const SMALLEST = 0.3;

function shrinkToFit(box) {
  const content = box.firstChild;
  const spills = () =>
    content.offsetHeight > box.clientHeight || content.scrollWidth > content.clientWidth;
  content.style.fontSize = "";
  for (let size = STEP; size > SMALLEST && spills(); size *= STEP) {
    content.style.fontSize = `${size}em`;
  }
}

// An observer runs after the browser's own layout and before its paint, so nothing flickers.
const observer = new ResizeObserver((boxes) => boxes.forEach(({ target }) => shrinkToFit(target)));

/**
 * Shows `text`, or else the children, which are measured again whenever `text` changes. The size
 * of the box must not depend on what is in it.
 */
export function Fit({ text, children = text, class: name, ...attributes }) {
  const ref = useRef();
  useEffect(() => {
    const box = ref.current;
    observer.observe(box);
    return () => observer.unobserve(box);
  }, [text]);
  return html`<div ref=${ref} class="fit ${name}" ...${attributes}><span>${children}</span></div>`;
}
