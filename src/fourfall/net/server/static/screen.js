// What every screen shares: the board, the players' cards, the note, the buttons and the question.

import { Board } from "./board.js";
import { ColumnInput } from "./input.js";
import { HALF_A_NUMBER } from "./wording.js";

const TOAST_MS = 4000;
// A button that has just appeared under a finger ignores it for this long.
const SETTLING_MS = 500;
const SCREENS = ["home", "start", "trouble", "invite", "game"];

export const part = (id) => document.getElementById(id);
export const faceOf = (level, mood = "neutral") => `/static/faces/${level}-${mood}.svg`;

let toastTimer, question = null, shownButtons = "";
// `drop` takes a column, `actions` are by the ids of their buttons, and `keys` name such ids.
let controller = {};
const settling = new Map();

export const board = new Board((column) => settling.has(part("columns")) || controller.drop?.(column));
new ColumnInput(part("columns"), board, () => toast(HALF_A_NUMBER));

// Gives the board, the buttons and the keys to one screen. The style sheet knows it by its `mode`.
export function takeControl(next) {
  controller = next;
  document.body.dataset.mode = next.mode;
}

export function showScreen(name) {
  for (const screen of SCREENS) part(screen).hidden = screen !== name;
  if (name !== "game") shownButtons = "";
}

// Text that is set again would be read out again.
export function write(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text;
}

export function toast(text) {
  part("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => { part("toast").textContent = ""; }, TOAST_MS);
}

export function showNote([heading, detail, tone = ""], hasStar = false) {
  write("heading", heading);
  write("detail", detail);
  part("note").dataset.tone = tone;
  part("note").classList.toggle("starred", Boolean(hasStar));
}

export function showTrouble([heading, reason], { canRetry = false, canLeave = false } = {}) {
  showScreen("trouble");
  write("trouble-heading", heading);
  write("trouble-reason", reason);
  part("retry").hidden = !canRetry;
  part("start-over").hidden = !canLeave;
}

export function showPlayers(players, turn) {
  players.forEach(({ name, about, tag = "", face }, seat) => {
    const card = part("players").children[seat], portrait = card.querySelector("img");
    card.classList.toggle("to-move", turn === seat);
    card.querySelector("strong").textContent = name;
    card.querySelector("small").textContent = about;
    card.querySelector(".tag").textContent = tag;
    portrait.hidden = !face;
    if (face && portrait.getAttribute("src") !== face) portrait.src = face;
  });
}

// Shows only the buttons that `shown` says. Their `meaning` can change while they stay the same.
export function showButtons(shown, isEnabled = () => true, meaning = "") {
  const buttons = [...document.querySelectorAll("#game aside button, #restart")], focused = document.activeElement;
  for (const button of buttons) {
    button.hidden = !shown[button.id];
    button.disabled = !isEnabled(button.id);
  }
  const row = buttons.filter((button) => !button.hidden && button.parentElement === part("controls"));
  const summary = `${row.map(({ id }) => id)} ${meaning}`;
  if (shownButtons && summary !== shownButtons) row.forEach(settle);
  shownButtons = summary;
  // A keyboard or a screen reader would otherwise lose its place.
  if (buttons.includes(focused) && (focused.hidden || focused.disabled)) part("note").focus({ preventScroll: true });
  if (question && part(question.button).hidden) closeQuestion();
}

function settle(element) {
  clearTimeout(settling.get(element));
  element.setAttribute("aria-disabled", true);
  settling.set(element, setTimeout(() => {
    settling.delete(element);
    element.removeAttribute("aria-disabled");
  }, SETTLING_MS));
}

// Asks before something that cannot be taken back. The question goes when its button does.
export function askFirst(button, [heading, detail, yes, no], action) {
  question = { button, action };
  Object.entries({ "confirm-heading": heading, "confirm-detail": detail, yes, no }).forEach((pair) => write(...pair));
  settle(part("yes"));
  part("confirm").showModal();
}

// The board lies under the question, where the second half of a double tap would land.
export function closeQuestion() {
  if (!question) return;
  question = null;
  part("confirm").close();
  settle(part("columns"));
}

const ACTIONS = {
  retry: () => location.reload(),
  "start-over": () => location.assign("/"),
  no: closeQuestion,
  yes() {
    const { action } = question;
    closeQuestion();
    action();
  },
};
for (const button of document.querySelectorAll("button[id]:not(#theme)")) {
  button.onclick = () => settling.has(button) || (ACTIONS[button.id] ?? controller.actions?.[button.id])?.();
}
part("confirm").oncancel = closeQuestion;

// This comes before the board's own keys, so that a review can have the arrows.
document.addEventListener("keydown", (event) => {
  const id = controller.keys?.[event.key.toLowerCase()];
  if (!id || event.target.closest("input, dialog") || event.ctrlKey || event.altKey || event.metaKey) return;
  event.preventDefault();
  event.stopPropagation();
  if (!part(id).hidden && !part(id).disabled) controller.actions[id]();
}, { capture: true });
