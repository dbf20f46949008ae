// Text in which the library has shortened long apgcodes. Each becomes a button that copies it whole.

import { writeText } from "./clipboard.js";
import { create } from "./words.js";

/** @import { Words } from "./session.js" */

/** @param {Words} words */
export function withCodes({ text, codes }) {
  const left = [...codes];
  return text.split(/(\w+…\w+)/).map((part, index) => {
    const code = index % 2 === 1 && left.shift();
    if (!code) return part;
    const button = Object.assign(create("button", part), { className: "code" });
    button.title = "Copy the whole apgcode";
    button.onclick = () => writeText(code, "Copied the apgcode.");
    return button;
  });
}
