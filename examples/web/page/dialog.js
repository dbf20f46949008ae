// Asking with a form in a dialog.

import { all, capitalised, element, messageOf } from "./words.js";

/**
 * Shows a dialog until `submit` has succeeded or the user gives up. After an error, the fields keep
 * what was typed. They are reset each time that the dialog is shown.
 * @param {string} id
 * @param {Record<string, string>} values Of the fields that do not start empty.
 * @param {(values: Record<string, string>, button: string) => Promise<unknown>} [submit]
 */
export function ask(id, values, submit) {
  const dialog = element(id, HTMLDialogElement);
  const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));
  /** @param {string} text */
  const showProblem = (text) => {
    for (const place of all("[role=alert]", form)) place.textContent = capitalised(text);
  };

  form.reset();
  showProblem("");
  for (const [name, value] of Object.entries(values)) form[name].value = value;
  for (const button of all("[data-closes]", form)) button.onclick = () => dialog.close();
  let isSubmitting = false;
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (isSubmitting) return;
    isSubmitting = true;
    const fields = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
    try {
      await submit?.(fields, event.submitter?.getAttribute("value") ?? "");
      dialog.close();
    } catch (error) {
      showProblem(messageOf(error));
      // The user may have closed it while it worked.
      if (!dialog.open) dialog.showModal();
    }
    isSubmitting = false;
  };
  if (!dialog.open) dialog.showModal();
  const first = document.activeElement;
  if (first instanceof HTMLInputElement || first instanceof HTMLTextAreaElement) first.select();
  return form;
}
