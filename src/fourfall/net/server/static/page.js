// Starts or joins a room, and shows whatever the server last said. It holds no rules.

import { Board } from "./board.js";
import { Connection } from "./connection.js";
import { aboutPlayer, news, subtitle } from "./wording.js";

const TOAST_MS = 4000, TOKEN_BYTES = 16;
const SCREENS = ["start", "trouble", "invite", "game"];
const part = (id) => document.getElementById(id);

// A browser may forbid storage. The game then works until the page is reloaded.
const memory = {
  get(key) {
    try { return localStorage.getItem(key); } catch { return null; }
  },
  set(key, value) {
    try { localStorage.setItem(key, value); } catch { /* see above */ }
  },
};

let connection, state, ending, isConnected = false, toastTimer;
const board = new Board((column) => connection.send("move", { column, ply: state.moves.length }));

function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(TOKEN_BYTES));
  return btoa(String.fromCharCode(...bytes)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function showScreen(name) {
  for (const screen of SCREENS) part(screen).hidden = screen !== name;
}

function toast(text) {
  part("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => { part("toast").textContent = ""; }, TOAST_MS);
}

function enter(path, create = null) {
  const secret = memory.get(path) ?? newToken();
  connection = new Connection(path, {
    hello: () => ({ secret, name: memory.get("name") ?? "", create: state ? null : create }),
    onDrop() {
      isConnected = false;
      draw();
    },
    onMessage(message) {
      if (message.type === "pong") return;
      if (message.type === "state") {
        if (!state) {
          memory.set(path, secret);
          history.replaceState(null, "", path);
        }
        [state, isConnected] = [message, true];
      } else if (message.final) {
        [ending, isConnected] = [message, false];
      } else {
        toast(message.reason);
      }
      draw();
    },
  });
}

function draw() {
  if (state?.players.every(Boolean)) drawGame();
  else if (isConnected) drawInvitation();
  else drawTrouble();
}

function drawTrouble() {
  showScreen("trouble");
  part("trouble-heading").textContent = ending ? "That did not work" : "Connecting…";
  part("trouble-reason").textContent = ending?.reason ?? "Nothing answers yet. The link may be cut short, or the game closed.";
  part("retry").hidden = !ending;
}

function drawInvitation() {
  showScreen("invite");
  part("subtitle").textContent = subtitle(state);
  part("link").value = location.origin + location.pathname;
  part("code").src = `${location.pathname}/qr.svg`;
}

function drawGame() {
  const isMyTurn = isConnected && state.you !== null && state.turn === state.you;
  showScreen("game");
  board.show(state, isMyTurn);
  part("subtitle").textContent = subtitle(state);
  document.title = `${isMyTurn ? "Your move" : "Connect Four"} · fourfall`;
  drawPlayers();
  drawNote();
  drawControls();
}

function drawPlayers() {
  [...part("players").children].forEach((row, seat) => {
    const wins = state.wins[seat];
    row.classList.toggle("to-move", state.turn === seat);
    row.querySelector("strong").textContent = state.players[seat].name;
    row.querySelector("small").textContent = aboutPlayer(state, seat);
    row.querySelector(".tag").textContent = state.wins.some(Boolean) ? wins : "";
  });
}

function drawNote() {
  const trouble = ending
    ? ["The game is closed", ending.reason, "bad"]
    : ["Reconnecting", "The connection is lost. Trying again…", "bad"];
  const [heading, detail, tone = ""] = isConnected ? news(state) : trouble;
  // Text that is set again would be read out again.
  for (const [id, text] of [["heading", heading], ["detail", detail]]) {
    if (part(id).textContent !== text) part(id).textContent = text;
  }
  part("heading").parentElement.dataset.tone = tone;
}

function drawControls() {
  const { you, offer, result, can_undo: canUndo } = state;
  const isPlaying = you !== null && !ending, isAsked = isPlaying && offer?.from === 1 - you;
  const isFree = isPlaying && !isAsked;
  const shown = {
    undo: isFree && !result,
    resign: isFree && !result,
    rematch: isFree && result,
    decline: isAsked,
    accept: isAsked,
    return: ending?.code === "replaced",
    naming: isPlaying,
  };
  for (const [id, isShown] of Object.entries(shown)) part(id).hidden = !isShown;
  part("undo").disabled = !isConnected || !canUndo || offer !== null;
  part("rematch").disabled = !isConnected || offer !== null;
  if (isPlaying) part("name").placeholder = state.players[you].name;
}

function start(event) {
  event.preventDefault();
  const form = new FormData(event.target);
  const sizes = ["columns", "rows", "connect"].map((name) => [name, Number(form.get(name))]);
  memory.set("name", form.get("name"));
  part("name").value = form.get("name");
  event.submitter.disabled = true;
  enter(`/r/${newToken()}`, { game: "connect4", seat: 0, starter: 0, ...Object.fromEntries(sizes) });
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
  undo: () => connection.send("offer", { kind: "undo" }),
  rematch: () => connection.send("offer", { kind: "rematch" }),
  accept: () => connection.send("answer", { yes: true }),
  decline: () => connection.send("answer", { yes: false }),
  resign: () => part("confirm").showModal(),
  "keep-playing": () => part("confirm").close(),
  "give-up"() {
    part("confirm").close();
    connection.send("resign");
  },
};
for (const [id, action] of Object.entries(ACTIONS)) part(id).onclick = action;
part("name").onchange = ({ target: { value: name } }) => {
  memory.set("name", name);
  connection.send("name", { name });
};
part("start").onsubmit = start;
part("name").value = part("start").elements.name.value = memory.get("name") ?? "";

if (location.pathname === "/") showScreen("start");
else enter(location.pathname);
