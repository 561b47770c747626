// The fields that a player fills in: their name, and the size of a new board.

import { keep, recall } from "./memory.js";

// In code points, as the server counts. A field's own maxlength would count an emoji twice.
const LONGEST_NAME = 24;

export const ownName = () => fitted(recall("name") ?? "");

function fitted(name) {
  return [...name.replace(/\p{Surrogate}/gu, "")].slice(0, LONGEST_NAME).join("");
}

export function watchName(field, onChange = () => {}) {
  const fit = ({ isComposing }) => {
    if (!isComposing && field.value !== fitted(field.value)) field.value = fitted(field.value);
  };
  field.value = ownName();
  for (const type of ["input", "compositionend"]) field.addEventListener(type, fit);
  field.onchange = () => {
    keep("name", fitted(field.value));
    onChange();
  };
}

// Calls `onStart` with the sizes, once they make a board that can be won.
export function watchStart(form, onStart) {
  const { name, columns, rows, connect } = form.elements;
  const sizes = [columns, rows, connect], complaint = form.querySelector("[role=alert]");
  const check = () => {
    const [field, words] = fault(columns, rows, connect) ?? [null, ""];
    for (const each of sizes) each.setAttribute("aria-invalid", each === field);
    complaint.textContent = words;
    return field;
  };
  watchName(name);
  form.oninput = () => complaint.textContent && check();
  form.onsubmit = (event) => {
    event.preventDefault();
    const wrong = check();
    if (wrong) {
      form.querySelector("details").open = true;
      wrong.focus();
    } else if (!form.hidden) {
      keep("name", fitted(name.value));
      onStart(Object.fromEntries(sizes.map((field) => [field.name, field.valueAsNumber])));
    }
  };
}

function fault(columns, rows, connect) {
  const side = [columns, rows].find((field) => !field.validity.valid);
  if (side) return [side, `A board has ${side.min} to ${side.max} ${side.name}.`];
  const [across, down] = [columns.valueAsNumber, rows.valueAsNumber], longest = Math.max(across, down);
  if (connect.validity.valid && connect.valueAsNumber <= longest) return null;
  return [connect, `On ${across}×${down}, a line can be ${connect.min} to ${longest} discs long.`];
}
