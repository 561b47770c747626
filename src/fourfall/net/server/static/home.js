// The front page: the six opponents, the daily puzzle, and a game with a friend.

import { forgetIfOver, isUnderWay } from "./computer.js";
import { MOST_STARS, isSolvedToday, nextToTry, starsAgainst, streak } from "./progress.js";
import { faceOf, part, showScreen, takeControl, write } from "./screen.js";
import { aboutStreak } from "./wording.js";

export function openHome(opponents) {
  takeControl({ mode: "home" });
  const suggested = nextToTry(opponents);
  part("opponents").replaceChildren(...opponents.map((each) => card(each, each === suggested)));
  write("streak", aboutStreak(streak(), isSolvedToday()));
  showScreen("home");
}

function card({ level, name, about }, isSuggested) {
  const item = part("opponent").content.cloneNode(true), find = (selector) => item.querySelector(selector);
  const stars = starsAgainst(level);
  find("a").href = `#${level}`;
  find("a").onclick = () => forgetIfOver(level);
  find("a").classList.toggle("suggested", isSuggested);
  find("img").src = faceOf(level);
  find("strong").textContent = name;
  find("small").textContent = about;
  find(".badge").textContent = isUnderWay(level) ? "Continue" : isSuggested ? "Try next" : "";
  find(".stars").setAttribute("aria-label", `${stars} of ${MOST_STARS} stars`);
  item.querySelectorAll(".stars svg").forEach((star, index) => star.classList.toggle("earned", index < stars));
  return item;
}
