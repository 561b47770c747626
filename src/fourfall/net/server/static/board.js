// Draws the board that the server describes, with the player's next disc and the coach's marks.

import { COLOURS } from "./wording.js";

// In hundredths of a cell, and milliseconds, as in the window.
const CELL = 100, BORDER = 18, HOLE = 41, RING = 43, CORNER = 26, HAND_ROOM = 100;
const GRAVITY = 75 * CELL / 1e6, BOUNCE = 0.24, COLUMN_LAG = 28, ROW_LAG = 22, TUMBLE_MS = 650;
const SIGNS = { good: "M-7 0l5 5 9-10", bad: "M-6-6l12 12M6-6-6 6" }, SIGN_OFFSET = 30;
const SPEEDING_UP = "cubic-bezier(.33, 0, .67, .33)", SLOWING = "cubic-bezier(.33, .67, .67, 1)";

const part = (id) => document.getElementById(id);
const isAnimated = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;
const range = (length) => [...Array(length).keys()];
const lowered = (by) => `translateY(${by}px)`;

function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function shape(tag, attributes) {
  return set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
}

function label(text, { x, y }) {
  return Object.assign(shape("text", { x, y }), { textContent: text });
}

// The same board, some moves earlier, for looking at.
export function rewound(state, ply) {
  const discs = state.discs.map((seats) => [...seats]);
  for (const column of state.moves.slice(ply)) discs[column].pop();
  return ply < state.moves.length ? { ...state, discs, moves: state.moves.slice(0, ply), result: null } : state;
}

export class Board {
  #state = null;
  aim = 0;
  canMove = false;

  constructor(onDrop) {
    this.onDrop = onDrop;
  }

  reset() {
    this.#state = null;
  }

  // `marks` may have `cells` to point out, of which the empty ones are the `mover`'s unless they are
  // `hostile`, a `line` of columns that the `mover` begins, and `good` and `bad` columns.
  show(state, canMove, marks = {}) {
    const before = this.#state;
    this.#state = state;
    this.canMove = canMove;
    if (!before) this.#build();
    if (!before || before.number !== state.number || `${before.moves}` !== `${state.moves}`) {
      this.#drawDiscs(before);
    }
    part("board").classList.toggle("my-turn", canMove);
    this.#describeColumns();
    this.#drawMarks(marks);
    this.aimAt(marks.good?.[0] ?? this.aim);
    // Enter plays the aim, so a screen reader must be on that column.
    if (marks.good && part("columns").contains(document.activeElement)) part("columns").children[this.aim].focus();
  }

  #centre(column, row) {
    return { x: (column + 0.5) * CELL, y: (this.#state.rows - row - 0.5) * CELL };
  }

  #build() {
    const { columns, rows } = this.#state;
    const width = columns * CELL + 2 * BORDER, height = rows * CELL + 2 * BORDER;
    const view = [-BORDER, -BORDER - HAND_ROOM, width, height + HAND_ROOM];
    set(part("board").firstElementChild, { viewBox: view.join(" ") });
    const sizes = {
      "--aspect": width / (height + HAND_ROOM),
      "--columns": columns,
      "--border": `${100 * BORDER / width}%`,
      "--number-size": `${14 + 2 * columns}px`,
    };
    for (const [name, value] of Object.entries(sizes)) part("board").style.setProperty(name, value);
    set(part("hollow"), { width: columns * CELL, height: rows * CELL });
    set(part("lane"), { y: -5, height: rows * CELL + 10 });
    this.#drawPlate(width, height);
    for (const id of ["numbers", "columns"]) part(id).replaceChildren();
    range(columns).forEach((column) => this.#addColumn(column));
    this.aim = Math.floor(columns / 2);
  }

  #drawPlate(width, height) {
    const { columns, rows } = this.#state;
    const centres = range(columns).flatMap((c) => range(rows).map((r) => this.#centre(c, r)));
    const corner = (x, y) => `a${CORNER} ${CORNER} 0 0 1 ${x * CORNER} ${y * CORNER}`;
    const across = width - 2 * CORNER, down = height - 2 * CORNER;
    const edge = `M${CORNER - BORDER} ${-BORDER}h${across}${corner(1, 1)}v${down}${corner(-1, 1)}` +
      `h${-across}${corner(-1, -1)}v${-down}${corner(1, -1)}z`;
    const half = (way) => `a${HOLE} ${HOLE} 0 0 0 ${way * 2 * HOLE} 0`;
    const each = (way, path) => centres.map(({ x, y }) => `M${x - way * HOLE} ${y}${path}`).join("");
    set(part("front"), { d: edge + each(1, `${half(1)}${half(-1)}z`) });
    set(part("lips"), { d: each(1, half(1)) });
    set(part("brows"), { d: each(-1, half(-1)) });
  }

  #addColumn(column) {
    part("numbers").append(label(column + 1, { x: this.#centre(column, 0).x, y: -BORDER - 14 }));
    part("columns").append(document.createElement("button"));
  }

  #describeColumns() {
    this.#state.discs.forEach((seats, column) => {
      const discs = seats.length ? `from the bottom ${seats.map((s) => COLOURS[s]).join(", ")}` : "empty";
      const isOpen = this.canMove && this.#state.legal.includes(column);
      set(part("columns").children[column], { "aria-label": `Column ${column + 1}, ${discs}`, "aria-disabled": !isOpen });
    });
  }

  #drawDiscs(before) {
    const { discs, moves, number, result } = this.#state;
    const last = moves.length ? [moves.at(-1), discs[moves.at(-1)].length - 1] : null;
    const line = result?.line ?? [];
    if (before && before.number !== number && isAnimated()) this.#tumble();
    part("discs").replaceChildren(...discs.flatMap((seats, column) => seats.map((seat, row) => {
      const disc = shape("use", { href: `#disc-${seat}`, ...this.#centre(column, row) });
      disc.classList.toggle("in-line", line.some(([c, r]) => c === column && r === row));
      if (before?.moves.length === moves.length - 1 && `${[column, row]}` === `${last}`) this.#fall(disc, row);
      return disc;
    })));
    part("rings").replaceChildren(...(line.length || !last ? line : [last]).map((cell) => this.#circle(cell, RING, "")));
    part("board").classList.toggle("won", line.length > 0);
  }

  #drawMarks({ mover, cells = [], hostile = [], line = [], good = [], bad = [] }) {
    const heights = this.#state.discs.map((seats) => seats.length), next = [...heights];
    const ghosts = line.map((column) => [column, next[column]++]);
    const landings = (columns) => columns.map((column) => [column, heights[column]]);
    const isIn = (list, cell) => list.some((other) => `${other}` === `${cell}`);
    const pointOut = (cell) => {
      const isTaken = cell[1] < next[cell[0]], isHostile = isIn(hostile, cell);
      return isTaken ? this.#ring(cell, "plain") : this.#gap(cell, isHostile ? 1 - mover : mover, isHostile);
    };
    part("marks").replaceChildren(
      ...ghosts.flatMap((cell, index) => this.#ghost(cell, (mover + index) % 2, line.length > 1 ? index + 1 : "")),
      ...cells.filter((cell) => !isIn(landings([...good, ...bad]), cell)).flatMap(pointOut),
      ...landings(bad).flatMap((cell) => this.#ring(cell, "bad")),
      ...landings(good).filter((cell) => !isIn(ghosts, cell)).flatMap((cell) => this.#ring(cell, "good")),
    );
    part("board").classList.toggle("marked", part("marks").children.length > 0);
  }

  #circle(cell, r, classes) {
    const { x, y } = this.#centre(...cell);
    return shape("circle", { cx: x, cy: y, r, class: classes });
  }

  #ghost(cell, seat, number) {
    return [this.#circle(cell, HOLE - 4, `ghost ${COLOURS[seat]}`), label(number, this.#centre(...cell))];
  }

  #gap(cell, seat, isDanger) {
    return [this.#circle(cell, HOLE - 6, `gap ${COLOURS[seat]}`), label(isDanger ? "!" : "", this.#centre(...cell))];
  }

  // A tick or a cross goes with it, so that no ring relies on its colour.
  #ring(cell, kind) {
    const ring = this.#circle(cell, RING, `ring ${kind}`), { x, y } = this.#centre(...cell);
    if (!SIGNS[kind]) return [ring];
    const sign = shape("g", { class: `sign ${kind}`, transform: `translate(${x + SIGN_OFFSET} ${y - SIGN_OFFSET})` });
    sign.append(shape("circle", { r: 17 }), shape("path", { d: SIGNS[kind] }));
    return [ring, sign];
  }

  #fall(disc, row) {
    if (!isAnimated()) return;
    const height = (this.#state.rows - row + 0.2) * CELL, share = 1 / (1 + 2 * BOUNCE);
    const duration = Math.sqrt(2 * height / GRAVITY) / share;
    disc.animate([
      { transform: lowered(-height), easing: SPEEDING_UP },
      { transform: lowered(0), easing: SLOWING, offset: share },
      { transform: lowered(-height * BOUNCE ** 2), easing: SPEEDING_UP },
      { transform: lowered(0) },
    ], duration);
    part("rings").animate([{ opacity: 0 }, { opacity: 0 }], duration);
  }

  // The last game's discs fall out through the bottom.
  #tumble() {
    const { rows } = this.#state;
    for (const disc of [...part("discs").children]) {
      const column = disc.x.baseVal.value / CELL, row = rows - disc.y.baseVal.value / CELL;
      const timing = { duration: TUMBLE_MS, delay: column * COLUMN_LAG + row * ROW_LAG, easing: SPEEDING_UP };
      part("discs").before(disc);
      const frames = [{ opacity: 1, offset: 0.8 }, { opacity: 0, transform: lowered((rows + 2) * CELL) }];
      disc.animate(frames, timing).onfinish = () => disc.remove();
    }
  }

  aimAt(wanted) {
    const { columns, discs, legal, you } = this.#state;
    const column = this.aim = Math.max(0, Math.min(columns - 1, wanted));
    const landing = this.#centre(column, discs[column].length), href = `#disc-${you ?? 0}`;
    const isOpen = legal.includes(column);
    set(part("hand"), { href, x: landing.x, y: -BORDER - HAND_ROOM / 2 - 3, opacity: isOpen ? 1 : 0.4 });
    set(part("landing"), { href, ...landing, visibility: isOpen ? "visible" : "hidden" });
    set(part("lane"), { x: column * CELL + 1 });
    [...part("columns").children].forEach((button, each) => { button.tabIndex = each === column ? 0 : -1; });
  }

  drop(column) {
    this.aimAt(column);
    if (this.#state.legal.includes(column)) this.onDrop(column);
  }
}
