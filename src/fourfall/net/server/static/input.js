// Turns fingers, the mouse and keys into a column. A disc drops only where its preview is.

// A browser follows a touch with a click of its own, which must not count a second time.
const CLICK_AFTER_TOUCH_MS = 700;
const STEPS = { ArrowLeft: -1, ArrowRight: 1 }, DROP_KEYS = ["Enter", " ", "ArrowDown"];
const TENTH = 10;

export class ColumnInput {
  #area;
  #finger = null;
  #touchedAt = -Infinity;
  #hasTypedOne = false;

  // `area` holds one button for each column. `onHalfNumber` hears of a 1 that may begin 10 to 15.
  constructor(area, board, onHalfNumber) {
    Object.assign(this, { board, onHalfNumber });
    this.#area = area;
    document.addEventListener("pointerdown", (event) => this.#touch(event));
    area.onpointermove = (event) => this.#point(event);
    area.onpointerup = (event) => this.#lift(event);
    area.onpointercancel = () => this.#follow(null);
    area.onclick = (event) => this.#click(event);
    area.addEventListener("focusin", ({ target }) => board.aimAt(this.#buttons.indexOf(target)));
    // Firefox clicks a button when Space is released, whatever became of the press.
    area.onkeyup = (event) => event.key === " " && event.preventDefault();
    document.addEventListener("keydown", (event) => this.#press(event));
    // On a page that is zoomed in, a sideways slide pans.
    visualViewport.addEventListener("resize", () => area.classList.toggle("zoomed", visualViewport.scale > 1.01));
  }

  get #buttons() {
    return [...this.#area.children];
  }

  // It is null outside the board.
  #columnAt({ clientX, clientY }) {
    const { left, right, top, bottom, width } = this.#area.getBoundingClientRect();
    const isInside = clientX >= left && clientX < right && clientY >= top && clientY < bottom;
    return isInside ? Math.floor((clientX - left) / width * this.#buttons.length) : null;
  }

  // A second finger, anywhere on the page, makes a pinch of the first.
  #touch(event) {
    const isAlone = event.pointerType === "touch" && event.isPrimary;
    const isOnBoard = this.#area.contains(event.target);
    this.#follow(isAlone && isOnBoard ? { id: event.pointerId, couldMove: this.board.canMove } : null);
    if (isOnBoard) this.#point(event);
  }

  #follow(finger) {
    this.#finger = finger;
    this.#area.classList.toggle("touched", finger !== null);
  }

  #point(event) {
    const column = this.#columnAt(event);
    if (column === null || column === this.board.aim) return;
    this.#hasTypedOne = false;
    this.board.aimAt(column);
  }

  // A finger may slide to its column, which matters where the columns are narrow.
  #lift(event) {
    if (event.pointerType !== "touch") return;
    const finger = this.#finger, column = this.#columnAt(event);
    this.#follow(null);
    this.#touchedAt = event.timeStamp;
    const isMeant = finger?.id === event.pointerId && finger.couldMove === this.board.canMove;
    if (isMeant && column !== null) this.#drop(column);
  }

  // From a mouse, a pen or a screen reader.
  #click({ target, timeStamp }) {
    const column = this.#buttons.indexOf(target);
    if (column >= 0 && timeStamp - this.#touchedAt > CLICK_AFTER_TOUCH_MS) this.#drop(column);
  }

  #press(event) {
    const { key, target, repeat } = event;
    const isElsewhere = target.closest("input, dialog") || event.ctrlKey || event.altKey || event.metaKey;
    if (isElsewhere || !this.#area.offsetParent) return;
    if (key in STEPS) {
      this.#focus(this.board.aim + STEPS[key]);
    } else if (/^\d$/.test(key)) {
      if (!repeat) this.#type(Number(key));
    } else if (DROP_KEYS.includes(key) && this.#area.contains(target)) {
      if (!repeat) this.#drop(this.board.aim);
    } else if (key === "Enter" && target.matches("body, [tabindex='-1']")) {
      // This may be a second press on a button that has just gone, so it only shows the aim.
      this.#focus(this.board.aim);
    } else {
      if (key === "Escape" || key === "Backspace") this.#hasTypedOne = false;
      return;
    }
    event.preventDefault();
  }

  #type(digit) {
    const number = this.#hasTypedOne ? TENTH + digit : digit || TENTH, count = this.#buttons.length;
    this.#hasTypedOne = false;
    if (number > count) return;
    this.#focus(number - 1);
    if (number === 1 && count >= TENTH) {
      this.#hasTypedOne = true;
      this.onHalfNumber();
    } else {
      this.#drop(number - 1);
    }
  }

  #focus(column) {
    this.#hasTypedOne = false;
    this.board.aimAt(column);
    this.#buttons[this.board.aim].focus({ preventScroll: true });
  }

  #drop(column) {
    this.#hasTypedOne = false;
    this.board.drop(column);
  }
}
