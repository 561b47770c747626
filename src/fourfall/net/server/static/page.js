// Opens the screen that the address names.

import { ask, cancel } from "./api.js";
import { ComputerGame } from "./computer.js";
import { watchStart } from "./forms.js";
import { openHome } from "./home.js";
import { DailyPuzzle } from "./puzzle.js";
import { createRoom, openRoom } from "./room.js";
import { board, closeQuestion, part, showScreen, showTrouble, takeControl, write } from "./screen.js";
import { DELAYS, refused } from "./wording.js";

let opponents = null, isInRoom = false;

async function route() {
  // A room keeps its connection for as long as the page lives.
  if (isInRoom) return location.reload();
  const name = location.hash.slice(1);
  cancel();
  closeQuestion();
  board.reset();
  takeControl({ mode: "other" });
  write("title", "Connect Four");
  document.title = "Connect Four · fourfall";
  if (name === "friend") return showScreen("start");
  if (name === "puzzle") return new DailyPuzzle().open();
  try {
    opponents ??= await ask("levels", null, (delay) => showTrouble(DELAYS[delay]));
  } catch (refusal) {
    return showTrouble(refused(refusal), { canRetry: true });
  }
  const opponent = opponents.find(({ level }) => level === name);
  if (opponent) new ComputerGame(opponent, opponents).open();
  else openHome(opponents);
}

if (location.pathname === "/") {
  watchStart(part("start"), (sizes) => {
    isInRoom = true;
    createRoom(sizes);
  });
  addEventListener("popstate", () => {
    route();
    scrollTo(0, 0);
    part("title").focus();
  });
  route();
} else {
  openRoom();
}
