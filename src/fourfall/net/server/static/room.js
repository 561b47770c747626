// Starts or joins a room, and shows whatever the server last said. It holds no rules.

import { Connection } from "./connection.js";
import { ownName, watchName } from "./forms.js";
import { keep, keepInTab, recall } from "./memory.js";
import { Review } from "./review.js";
import {
  askFirst, board, closeQuestion, part, showButtons, showNote, showPlayers, showScreen, showTrouble, takeControl, toast,
  write,
} from "./screen.js";
import * as words from "./wording.js";

const TOKEN_BYTES = 16;
// A message around a link often lends it a full stop or a bracket, so the rest is ignored.
const ROOM_PATH = /^\/r\/[\w-]{22,43}(?![\w-])/;

let connection, state, review = null;
// `ending` is the final refusal. `failure` is set after a drop, to the server's reason if it gave one.
let ending = null, failure = null;
let isConnected = false, isUnanswered = false, hasFrontPage = false;

export function openRoom() {
  const [path] = ROOM_PATH.exec(location.pathname) ?? [];
  if (path) return enter(path);
  end({ code: "no_room" });
  draw();
}

export function createRoom(sizes) {
  keepInTab("create", { game: "connect4", seat: 0, starter: 0, ...sizes });
  enter(`/r/${newToken()}`);
}

function drop(column) {
  if (!isConnected) toast(ending ? words.ended(ending)[0] : words.NOT_SENT);
  else if (board.canMove) request("move", { column, ply: state.moves.length });
}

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
  findFrontPage();
  draw();
}

function hear(message) {
  if (message.type === "state") {
    if (!state) keepInTab("create", null);
    else if (state.you !== null && message.you === null) toast(words.SEAT_GIVEN_AWAY);
    if (review && message.offer && !state.offer) toast(words.news(message).slice(0, 2).join(". "));
    [state, isConnected] = [message, true];
    if (!state.result) review?.close();
  } else if (message.final) {
    end(message);
  } else {
    toast(message.reason);
  }
  isUnanswered = false;
  draw();
}

function end(refusal) {
  [ending, isConnected] = [refusal, false];
  findFrontPage();
}

// A game that a friend's computer holds has no front page to go to, and no coach.
async function findFrontPage() {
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

function draw() {
  if (review) return;
  takeControl({ mode: "room", drop, actions: ACTIONS });
  document.title = `${isMyTurn() ? "Your move" : "Connect Four"} · fourfall`;
  if (state) write("subtitle", words.subtitle(state));
  if (state && (state.you === null || state.players.every(Boolean))) drawGame();
  else if (isConnected) drawInvitation();
  else drawTrouble();
  if (part("game").hidden) closeQuestion();
  // A page on a phone's home screen has no Back button of the browser's.
  part("back").href = "/";
  document.body.classList.toggle("can-leave", hasFrontPage && Boolean(state?.result || !part("invite").hidden));
}

function isMyTurn() {
  return isConnected && state.you !== null && state.turn === state.you && state.players.every(Boolean);
}

function drawTrouble() {
  const trouble = ending ? words.ended(ending) : words.connecting(failure, Boolean(state));
  showTrouble(trouble, { canRetry: ending || failure !== null, canLeave: hasFrontPage });
  write("retry", ending?.code === "replaced" ? "Play here" : "Try again");
}

function drawInvitation() {
  showScreen("invite");
  part("kept").hidden = !state.moves.length;
  part("link").value = location.origin + location.pathname;
  part("code").src = `${location.pathname}/qr.svg`;
}

function drawGame() {
  const trouble = ending ? words.ended(ending) : words.connecting(failure, true);
  showScreen("game");
  board.show(state, isMyTurn() && !isUnanswered);
  showNote(isConnected ? words.news(state) : trouble);
  showPlayers(state.players.map((_, seat) => ({
    name: words.nameOf(state, seat),
    about: words.aboutPlayer(state, seat),
    tag: state.wins.some(Boolean) ? state.wins[seat] : "",
  })), state.turn);
  drawControls();
}

function drawControls() {
  const { you, offer, result, players } = state;
  const isPlaying = you !== null && !ending, isFree = isPlaying && !offer;
  const canAsk = isFree && !players[1 - you].left;
  const shown = {
    undo: canAsk && !result,
    withdraw: isPlaying && offer?.from === you,
    resign: isPlaying && !result && offer?.from !== 1 - you,
    review: hasFrontPage && result && state.moves.length && !ending && !offer,
    rematch: canAsk && result,
    decline: isPlaying && offer?.from === 1 - you,
    accept: isPlaying && offer?.from === 1 - you,
    free: isPlaying && state.can_free,
    sit: !ending && state.can_sit,
    return: ending && ending.code !== "closed",
    "new-game": hasFrontPage && ending && ending.code !== "replaced",
  };
  const isEnabled = (id) => ending || (isConnected && !isUnanswered && (id !== "undo" || state.can_undo));
  // One question can replace another, and Accept then means something else.
  showButtons(shown, isEnabled, offer?.kind);
  write("return", ending?.code === "replaced" ? "Play here" : "Try again");
  part("naming").hidden = !isPlaying;
  if (isPlaying) part("name").placeholder = players[you].name;
}

function openReview() {
  review = new Review(state, state.players.map(({ name }) => name), () => {
    review = null;
    draw();
  });
  review.open();
}

async function copyLink() {
  part("link").select();
  // A page without TLS has no clipboard object.
  const isCopied = await navigator.clipboard?.writeText(part("link").value).then(() => true, () => false);
  toast(isCopied || document.execCommand("copy") ? "Copied the link" : "Copy the selected link");
}

const ACTIONS = {
  copy: copyLink,
  return: () => location.reload(),
  "new-game": () => location.assign("/"),
  undo: () => request("offer", { kind: "undo" }),
  rematch: () => request("offer", { kind: "rematch" }),
  withdraw: () => request("withdraw"),
  accept: () => request("answer", { yes: true }),
  decline: () => request("answer", { yes: false }),
  sit: () => request("sit"),
  review: openReview,
  resign: () => askFirst("resign", words.resigning(state), () => request("resign")),
  free: () => askFirst("free", words.freeing(state), () => request("free")),
};
