// Starts or joins a room, and shows whatever the server last said. It holds no rules.

import { Board } from "./board.js";
import { Connection } from "./connection.js";
import { ownName, watchName, watchStart } from "./forms.js";
import { ColumnInput } from "./input.js";
import { keep, keepInTab, recall } from "./memory.js";
import * as words from "./wording.js";

const TOAST_MS = 4000, TOKEN_BYTES = 16;
// A button that has just appeared under a finger ignores it for this long.
const SETTLING_MS = 500;
const SCREENS = ["start", "trouble", "invite", "game"];
// A message around a link often lends it a full stop or a bracket, so the rest is ignored.
const ROOM_PATH = /^\/r\/[\w-]{22,43}(?![\w-])/;
const part = (id) => document.getElementById(id);

let connection, state, toastTimer;
// `ending` is the final refusal. `failure` is set after a drop, to the server's reason if it gave one.
let ending = null, failure = null;
let isConnected = false, isUnanswered = false, hasFrontPage = false;
let question = null, shownButtons = "";
const settling = new Map();

const board = new Board((column) => {
  if (!isConnected) toast(ending ? words.ended(ending)[0] : words.NOT_SENT);
  else if (board.canMove && !settling.has(part("columns"))) request("move", { column, ply: state.moves.length });
});
new ColumnInput(part("columns"), board, () => toast(words.HALF_A_NUMBER));

function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(TOKEN_BYTES));
  return btoa(String.fromCharCode(...bytes)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

// The secret is kept before the server hears it, so that a reload at any moment finds the seat.
function enter(path) {
  const secret = recall(path) ?? newToken();
  history.replaceState(history.state, "", path);
  keep(path, secret);
  watchName(part("name"), () => isConnected && connection.send("name", { name: ownName() }));
  connection = new Connection(path, {
    hello: () => ({ secret, name: ownName(), create: recall("create") }),
    onMessage: hear,
    onDrop(reason) {
      if (isUnanswered) toast(words.MAYBE_LOST);
      [isConnected, isUnanswered, failure] = [false, false, reason];
      draw();
    },
  });
  draw();
}

function hear(message) {
  if (message.type === "state") {
    if (!state) keepInTab("create", null);
    else if (state.you !== null && message.you === null) toast(words.SEAT_GIVEN_AWAY);
    [state, isConnected] = [message, true];
  } else if (message.final) {
    end(message);
  } else {
    toast(message.reason);
  }
  isUnanswered = false;
  draw();
}

async function end(refusal) {
  [ending, isConnected] = [refusal, false];
  // A game that a friend's computer holds has no front page to go to.
  hasFrontPage = await fetch("/", { method: "HEAD" }).then(({ ok }) => ok, () => false);
  draw();
}

// One at a time, so that a second tap on a slow link asks for nothing more.
function request(type, fields) {
  if (!isConnected) return toast(words.NOT_SENT);
  isUnanswered = true;
  connection.send(type, fields);
  draw();
}

function toast(text) {
  part("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => { part("toast").textContent = ""; }, TOAST_MS);
}

function settle(element) {
  clearTimeout(settling.get(element));
  element.setAttribute("aria-disabled", true);
  settling.set(element, setTimeout(() => {
    settling.delete(element);
    element.removeAttribute("aria-disabled");
  }, SETTLING_MS));
}

// Text that is set again would be read out again.
function write(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text;
}

function showScreen(name) {
  for (const screen of SCREENS) part(screen).hidden = screen !== name;
}

function draw() {
  document.title = `${isMyTurn() ? "Your move" : "Connect Four"} · fourfall`;
  if (state) write("subtitle", words.subtitle(state));
  if (state && (state.you === null || state.players.every(Boolean))) drawGame();
  else if (isConnected) drawInvitation();
  else drawTrouble();
  if (question && !question.applies()) closeQuestion();
}

function isMyTurn() {
  return isConnected && state.you !== null && state.turn === state.you && state.players.every(Boolean);
}

function drawTrouble() {
  const [heading, reason] = ending ? words.ended(ending) : words.connecting(failure, Boolean(state));
  showScreen("trouble");
  write("trouble-heading", heading);
  write("trouble-reason", reason);
  write("retry", ending?.code === "replaced" ? "Play here" : "Try again");
  part("retry").hidden = !ending && failure === null;
  part("start-over").hidden = !hasFrontPage;
}

function drawInvitation() {
  showScreen("invite");
  part("kept").hidden = !state.moves.length;
  part("link").value = location.origin + location.pathname;
  part("code").src = `${location.pathname}/qr.svg`;
}

function drawGame() {
  const trouble = ending ? words.ended(ending) : words.connecting(failure, true);
  const [heading, detail, tone = ""] = isConnected ? words.news(state) : trouble;
  showScreen("game");
  board.show(state, isMyTurn() && !isUnanswered);
  write("heading", heading);
  write("detail", detail);
  part("heading").parentElement.dataset.tone = tone;
  drawPlayers();
  drawControls();
}

function drawPlayers() {
  [...part("players").children].forEach((row, seat) => {
    row.classList.toggle("to-move", state.turn === seat);
    row.querySelector("strong").textContent = words.nameOf(state, seat);
    row.querySelector("small").textContent = words.aboutPlayer(state, seat);
    row.querySelector(".tag").textContent = state.wins.some(Boolean) ? state.wins[seat] : "";
  });
}

function drawControls() {
  const { you, offer, result, players } = state;
  const isPlaying = you !== null && !ending, isFree = isPlaying && !offer;
  const canAsk = isFree && !players[1 - you].left;
  const shown = {
    undo: canAsk && !result,
    withdraw: isPlaying && offer?.from === you,
    resign: isPlaying && !result && offer?.from !== 1 - you,
    rematch: canAsk && result,
    decline: isPlaying && offer?.from === 1 - you,
    accept: isPlaying && offer?.from === 1 - you,
    free: isPlaying && state.can_free,
    sit: !ending && state.can_sit,
    return: ending && ending.code !== "closed",
    "new-game": hasFrontPage && ending.code !== "replaced",
  };
  for (const [id, isShown] of Object.entries(shown)) {
    part(id).hidden = !isShown;
    part(id).disabled = !ending && (!isConnected || isUnanswered || (id === "undo" && !state.can_undo));
  }
  // One question can replace another, and Accept then means something else.
  const buttons = `${Object.keys(shown).filter((id) => shown[id])} ${offer?.kind}`;
  if (shownButtons && buttons !== shownButtons) Object.keys(shown).forEach((id) => settle(part(id)));
  shownButtons = buttons;
  write("return", ending?.code === "replaced" ? "Play here" : "Try again");
  part("naming").hidden = !isPlaying;
  if (isPlaying) part("name").placeholder = players[you].name;
}

// Asks before a request that cannot be taken back. The question goes when its button does.
function ask(type, [heading, detail, yes, no]) {
  question = { type, applies: () => !part("game").hidden && !part(type).hidden };
  Object.entries({ "confirm-heading": heading, "confirm-detail": detail, yes, no }).forEach((pair) => write(...pair));
  settle(part("yes"));
  part("confirm").showModal();
}

// The board lies under the question, where the second half of a double tap would land.
function closeQuestion() {
  question = null;
  part("confirm").close();
  settle(part("columns"));
}

async function copyLink() {
  part("link").select();
  // A page without TLS has no clipboard object.
  const isCopied = await navigator.clipboard?.writeText(part("link").value).then(() => true, () => false);
  toast(isCopied || document.execCommand("copy") ? "Copied the link" : "Copy the selected link");
}

const ACTIONS = {
  copy: copyLink,
  retry: () => location.reload(),
  return: () => location.reload(),
  "start-over": () => location.assign("/"),
  "new-game": () => location.assign("/"),
  undo: () => request("offer", { kind: "undo" }),
  rematch: () => request("offer", { kind: "rematch" }),
  withdraw: () => request("withdraw"),
  accept: () => request("answer", { yes: true }),
  decline: () => request("answer", { yes: false }),
  sit: () => request("sit"),
  resign: () => ask("resign", words.resigning(state)),
  free: () => ask("free", words.freeing(state)),
  no: closeQuestion,
  yes() {
    const { type } = question;
    closeQuestion();
    request(type);
  },
};
for (const [id, action] of Object.entries(ACTIONS)) {
  part(id).onclick = () => settling.has(part(id)) || action();
}
part("confirm").oncancel = closeQuestion;

const [path] = ROOM_PATH.exec(location.pathname) ?? [];
if (path) {
  enter(path);
} else if (location.pathname === "/") {
  watchStart(part("start"), (sizes) => {
    keepInTab("create", { game: "connect4", seat: 0, starter: 0, ...sizes });
    enter(`/r/${newToken()}`);
  });
  showScreen("start");
} else {
  end({ code: "no_room" });
  draw();
}
