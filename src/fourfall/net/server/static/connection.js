// The WebSocket to a room. It comes back by itself, until a final refusal says why it cannot.

const VERSION = 1;
const FIRST_RETRY_MS = 200, LONGEST_RETRY_MS = 2000;
// Opening takes up to five round trips, and a phone's can last well over a second.
const QUIET_MS = 4000, ANSWER_MS = 6000, OPENING_MS = 15000;

export class Connection {
  #socket = null;
  #pause = FIRST_RETRY_MS;
  #timer;
  #isAwaiting = false;

  // `hello` gives that message's fields. `onMessage` hears the server, and `onDrop` each failure,
  // with the server's reason if it gave one.
  constructor(path, { hello, onMessage, onDrop }) {
    Object.assign(this, { path, hello, onMessage, onDrop });
    this.#open();
    // After a phone has slept, its socket can look open although nothing gets through.
    document.addEventListener("visibilitychange", () => this.send("ping"));
  }

  // The server answers every message, so silence after one means that the connection is dead.
  send(type, fields = {}) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify({ type, ...fields }));
    if (!this.#isAwaiting) this.#awaitAnswer(ANSWER_MS);
  }

  #open() {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${this.path}/ws`);
    socket.onopen = () => this.send("hello", { version: VERSION, games: ["connect4"], ...this.hello() });
    socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    socket.onclose = () => this.#retry();
    this.#socket = socket;
    this.#awaitAnswer(OPENING_MS);
  }

  #hear(message) {
    if (message.final && message.code === "trouble") return this.#retry(message.reason);
    this.#isAwaiting = false;
    this.#pause = FIRST_RETRY_MS;
    if (message.final) this.#abandon();
    else this.#after(QUIET_MS, () => this.send("ping"));
    if (message.type !== "pong") this.onMessage(message);
  }

  #awaitAnswer(milliseconds) {
    this.#isAwaiting = true;
    this.#after(milliseconds, () => this.#retry());
  }

  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }

  #retry(reason = "") {
    this.#abandon();
    this.#after(this.#pause, () => this.#open());
    this.#pause = Math.min(2 * this.#pause, LONGEST_RETRY_MS);
    this.onDrop(reason);
  }

  #abandon() {
    clearTimeout(this.#timer);
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }
}
