// Questions to the server, which knows the rules and does the thinking.
//
// There is one question at a time. One that is replaced or cancelled is never answered, so a late
// answer cannot land on another position or another screen.

const FIRST_RETRY_MS = 400, LONGEST_RETRY_MS = 4000;
// A phone that changes its network can leave a request hanging. A review of a large board takes longest.
const PATIENCE_MS = { levels: 10_000, play: 10_000, review: 120_000 }, USUAL_PATIENCE_MS = 30_000;
const TOO_MANY = 429, FIRST_SERVER_ERROR = 500;

let current = new AbortController();

export class Refusal extends Error {
  constructor({ code, reason = "This server does not offer that." }) {
    super(reason);
    this.code = code;
  }
}

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export function cancel() {
  current.abort();
  current = new AbortController();
}

// Asks until it has an answer or a `Refusal`. `onDelay` hears why it must ask again: "busy" or "offline".
export async function ask(name, fields, onDelay, { atLeast = 0 } = {}) {
  cancel();
  const { signal } = current, soonest = pause(atLeast);
  for (let wait = FIRST_RETRY_MS; !signal.aborted; wait = Math.min(2 * wait, LONGEST_RETRY_MS)) {
    const { answer, refusal, delay } = await attempt(name, fields, signal);
    await soonest;
    if (signal.aborted) break;
    if (refusal) throw new Refusal(refusal);
    if (answer) return answer;
    onDelay(delay);
    // At random, so that a whole class does not ask again at the same moment.
    await pause(wait * (0.5 + Math.random()));
  }
  return new Promise(() => {});
}

async function attempt(name, fields, signal) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(fields) };
  const request = new AbortController(), abort = () => request.abort();
  const timer = setTimeout(abort, PATIENCE_MS[name] ?? USUAL_PATIENCE_MS);
  signal.addEventListener("abort", abort);
  try {
    const response = await fetch(`/api/${name}`, { ...(fields && post), signal: request.signal });
    if (response.ok) return { answer: await response.json() };
    const { code, reason } = await response.json().catch(() => ({}));
    if (code === "busy" || response.status === TOO_MANY) return { delay: "busy" };
    if (!code && response.status >= FIRST_SERVER_ERROR) return { delay: "offline" }; // from a proxy
    return { refusal: { code, reason } };
  } catch {
    return { delay: "offline" };
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
  }
}
