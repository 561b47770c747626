// The daily puzzle. The server judges each move, and replies for the other side.

import { CoachedScreen, REPLY_MS, gameOf } from "./coached.js";
import { keep, recallLatest } from "./memory.js";
import { addSolved, localDate, streak } from "./progress.js";
import { board, showButtons, showNote, showScreen, takeControl, write } from "./screen.js";
import { COLOUR_NAMES, aboutStreak } from "./wording.js";

const TONES = { playing: "accent", wrong: "bad", solved: "good" };

export class DailyPuzzle extends CoachedScreen {
  #date = localDate();
  // Both sides' moves since the puzzle's start, and what the server last said of them.
  #moves = [];
  #answer = null;
  #isAwaiting = false;

  async open() {
    const hint = () => this.pressHint(COLOUR_NAMES[1 - this.state.turn]);
    takeControl({
      mode: "puzzle",
      drop: (column) => board.canMove && this.#try(column),
      keys: { h: "hint" },
      actions: {
        hint,
        "show-me": hint,
        again: () => this.#submit(this.#moves),
        done: () => location.replace("#"),
      },
    });
    const saved = recallLatest("puzzle"), moves = saved?.date === this.#date ? saved.moves : [];
    await this.#submit(moves);
    if (!this.state && this.isMalformed) await this.#submit([]);
  }

  async #try(column) {
    this.#wait();
    if (await this.#show({ ...this.state, moves: [...this.state.moves, column] })) {
      this.draw();
      await this.#submit([...this.#moves, column], { atLeast: REPLY_MS });
    }
  }

  #wait() {
    this.forgetHint();
    this.#isAwaiting = true;
    if (this.state) this.draw();
  }

  async #submit(moves, options) {
    this.#wait();
    const date = this.#date, answer = await this.ask("puzzle", { date, moves }, options);
    if (!answer || !await this.#show(answer.game)) return;
    [this.#answer, this.#moves, this.#isAwaiting] = [answer, answer.game.moves.slice(answer.start), false];
    keep("puzzle", JSON.stringify({ date, moves: this.#moves }));
    if (answer.state === "solved") addSolved(date);
    this.draw();
  }

  async #show(game) {
    const state = await this.ask("play", { game: gameOf(game) });
    if (state) this.state = state;
    return state;
  }

  draw() {
    const { state: stage, heading, text, line, cells, start } = this.#answer, { hint } = this, you = start % 2;
    const isWrong = stage === "wrong" && !this.#isAwaiting && !hint.note, isSolved = stage === "solved";
    const canMove = !isSolved && !this.#isAwaiting;
    const detail = isSolved && streak() ? `${text} Your streak: ${aboutStreak(streak())}.` : text;
    const marks = isWrong ? { mover: you, line, cells, bad: [line[0]] } : hint.marks;
    showScreen("game");
    write("title", "Daily puzzle");
    board.show({ ...this.state, you }, canMove, marks);
    showNote(this.trouble ?? hint.note ?? (this.#isAwaiting ? ["Thinking…", ""] : [heading, detail, TONES[stage]]));
    const shown = { hint: !isSolved, "show-me": hint.hasMore, again: isWrong || this.isRefused, done: isSolved };
    showButtons(shown, (id) => id !== "hint" || canMove);
  }
}
