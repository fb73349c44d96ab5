// The lines that stand beside a control. A finger cannot hover, so none of them is a tooltip.

import { html, useEffect, useRef } from "../view.js";
import { plainText } from "../words.js";

export const Help = ({ text }) => text && html`<small class="help">${plainText(text)}</small>`;

/** A button with a line of help under its name. */
export function HelpedButton({ name, help, ...attributes }) {
  return html`<button
    type="button"
    aria-label=${name}
    aria-description=${help && plainText(help)}
    ...${attributes}
  >
    ${name}<${Help} text=${help} />
  </button>`;
}

/** Says why a field was refused, and brings that field into view. */
export function FieldProblem({ problem }) {
  const line = useRef();
  useEffect(() => {
    if (!problem) return;
    line.current.closest("details")?.setAttribute("open", "");
    line.current.scrollIntoView({ block: "center" });
  }, [problem]);
  return problem && html`<p ref=${line} class="field-problem" role="alert">${problem.text}</p>`;
}
