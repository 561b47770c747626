// The WebSocket to a room. It comes back by itself, until a final refusal says why it cannot.

const VERSION = 1;
const FIRST_RETRY_MS = 200, LONGEST_RETRY_MS = 2000, PING_MS = 4000;

export class Connection {
  #socket = null;
  #pause = FIRST_RETRY_MS;
  #isAnswered = true;

  // `hello` gives that message's fields. `onMessage` hears the server, and `onDrop` each failure.
  constructor(path, { hello, onMessage, onDrop }) {
    Object.assign(this, { path, hello, onMessage, onDrop });
    this.#open();
    setInterval(() => this.#check(), PING_MS);
  }

  send(type, fields = {}) {
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send(JSON.stringify({ type, ...fields }));
    }
  }

  #open() {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${this.path}/ws`);
    socket.onopen = () => this.send("hello", { version: VERSION, games: ["connect4"], ...this.hello() });
    socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    socket.onclose = () => this.#retry();
    this.#socket = socket;
    this.#isAnswered = true;
  }

  #hear(message) {
    this.#isAnswered = true;
    this.#pause = FIRST_RETRY_MS;
    if (message.final) this.#abandon();
    this.onMessage(message);
  }

  // After a phone has slept, its socket can look open although nothing gets through.
  #check() {
    if (!this.#socket) return;
    if (!this.#isAnswered) return this.#retry();
    this.#isAnswered = false;
    this.send("ping");
  }

  #retry() {
    this.#abandon();
    this.onDrop();
    setTimeout(() => this.#open(), this.#pause);
    this.#pause = Math.min(2 * this.#pause, LONGEST_RETRY_MS);
  }

  #abandon() {
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }
}
