// The base of the screens that ask the server: its delays and refusals, and the two-press hint.

import { Refusal, ask } from "./api.js";
import { showTrouble } from "./screen.js";
import { DELAYS, WORKING, refused } from "./wording.js";

// The player's disc lands before the answer to it falls.
export const REPLY_MS = 550;

export const gameOf = ({ columns, rows, connect, moves, starter }) => ({ columns, rows, connect, moves, starter });

// A subclass has a `state`, which is the board on view, and a `draw` method.
export class CoachedScreen {
  state = null;
  // A note on why the server has not answered.
  trouble = null;
  // Whether the last request made no sense, as one with damaged moves does.
  isMalformed = false;
  #presses = 0;
  #advice = null;

  // The answer is null if the server refuses.
  async ask(name, fields, options) {
    try {
      const answer = await ask(name, fields, (delay) => this.#report(DELAYS[delay]), options);
      this.trouble = null;
      return answer;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.isMalformed = error.code === "malformed";
      this.#report(refused(error), { canRetry: true });
      return null;
    }
  }

  // Whether the trouble is a refusal, which does not pass by itself.
  get isRefused() {
    return this.trouble !== null && !Object.values(DELAYS).includes(this.trouble);
  }

  #report(trouble, options) {
    this.trouble = trouble;
    if (this.state) this.draw();
    else showTrouble(trouble, options);
  }

  forgetHint() {
    [this.#presses, this.#advice, this.trouble] = [0, null, null];
  }

  // The first press gives the idea, and the second the column. `onGiven` hears when the player has it.
  async pressHint(opponent, onGiven = () => {}) {
    this.#presses += 1;
    this.draw();
    if (this.#advice || this.#presses > 1) return;
    this.#advice = await this.ask("hint", { game: gameOf(this.state), opponent });
    if (this.#advice) onGiven();
    else this.#presses = 0;
    this.draw();
  }

  // The hint's note and its marks on the board, and whether another press would show more.
  get hint() {
    if (!this.#advice) return this.#presses ? { note: ["Hint", WORKING] } : {};
    const { heading, idea, text, clues, cells, hostile, column } = this.#advice, mover = this.state.turn;
    if (this.#presses === 1 && !this.#advice.shows_column) {
      return { note: [heading, idea], marks: { mover, cells: clues, hostile }, hasMore: true };
    }
    return { note: [this.#advice.column_heading, text], marks: { mover, cells, hostile, good: [column] } };
  }
}
