// The player's stars and streak. They never leave the browser.

import { keep, recallLatest } from "./memory.js";

export const MOST_STARS = 3;

const count = (value) => (Number.isInteger(value) && value > 0 ? value : 0);

export const starsAgainst = (level) => Math.min(count(recallLatest("stars")?.[level]), MOST_STARS);

// Returns whether there was room for it.
export function addStar(level) {
  const stars = starsAgainst(level);
  if (stars < MOST_STARS) keep("stars", JSON.stringify({ ...recallLatest("stars"), [level]: stars + 1 }));
  return stars < MOST_STARS;
}

// The opponent after the strongest that has been beaten.
export function nextToTry(opponents) {
  return opponents[opponents.findLastIndex(({ level }) => starsAgainst(level)) + 1] ?? opponents.at(-1);
}

// The player's own date, as YYYY-MM-DD.
export function localDate(daysAgo = 0) {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - daysAgo)).toISOString().slice(0, 10);
}

export const isSolvedToday = () => recallLatest("streak")?.last === localDate();

// Days in a row, up to today or yesterday.
export function streak() {
  const { last, days } = recallLatest("streak") ?? {};
  return [localDate(), localDate(1)].includes(last) ? count(days) : 0;
}

// A puzzle counts only on its own day.
export function addSolved(date) {
  if (date === localDate() && !isSolvedToday()) keep("streak", JSON.stringify({ last: date, days: streak() + 1 }));
}
