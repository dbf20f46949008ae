// The cursor, the pen, the selection and the stamp in hand, for the pointer and the keys alike.

import { contains, line, minus, plus, spanning, ZERO } from "./cells.js";
import { clearNotice, showError, showNote } from "./notice.js";
import { board, player } from "./player.js";
import { session } from "./remote.js";
import { all, grouped, setShown, setText } from "./words.js";

/** @import { Drag } from "./gestures.js" */
/** @import { Marks } from "./paint.js" */
/** @import { Cell, Preview, Rect, Selection } from "./session.js" */

/**
 * The stamp that follows the cursor. Its cells are in the worker. This record is made at once, so
 * that the next key press already acts on the stamp, and the preview is added when it arrives.
 * @typedef {object} HeldStamp
 * @property {Cell} grip The offset from the cursor to the stamp's middle.
 * @property {File} [source] A stamp without one is a lifted selection.
 * @property {boolean} follows Whether it goes with a pointer that hovers. If not, it is dragged.
 * @property {Selection} [from]
 * @property {Preview} [preview]
 */

/**
 * The selection. This record too is made at once and may be filled in later. A task keeps the record
 * that there was when the user asked, because a later key may replace it before the task begins.
 * @typedef {{ area?: Selection, replacements?: number }} Selected
 */

const { view } = player;

/** How often the pattern has been replaced. Unlike the document's number, it never comes back. */
let replacements = 0;

/** @type {(rect: Rect) => Selected} */
const selectionOf = (rect) => ({ area: { rect, parts: [rect] }, replacements });

/**
 * What is selected, unless another pattern has taken the place of the one that it was selected in.
 * @param {Selected | undefined} selection
 */
export const areaOf = (selection) =>
  selection?.replacements === replacements ? selection?.area : undefined;

class Editor {
  /** @type {"draw" | "select" | "pan"} What a drag does. */
  #tool = "draw";
  /** @type {Selected | undefined} */
  selection;
  /** @type {HeldStamp | undefined} */
  hand;
  /** @type {Cell | undefined} */
  #cursor;
  #showsCursor = false;
  /** @type {Cell | undefined} The stamp is here while a pointer hovers, and then back at the cursor. */
  #hovered;
  /** @type {Cell | undefined} While it is set, the selection reaches from here to the cursor. */
  #anchor;
  /** @type {"pen" | "eraser" | undefined} What the keyboard's cursor draws with. */
  #pen;
  /** @type {Map<string, Cell> | undefined} The cells being drawn, each once. */
  #stroke;

  constructor() {
    player.marks = () => this.#marks();
    player.on("painted", () => this.#showState());
    player.on("leaving", () => this.placeLifted());
    player.on("document", () => {
      replacements++;
      this.#anchor = this.#pen = undefined;
      // A selection or a lift that is still on its way was asked for after this pattern.
      if (this.selection?.area) this.selection = undefined;
      if (this.hand?.from) this.resetTools();
      if (!this.hand || this.hand.source) this.#cursor = undefined;
    });
    board.addEventListener("pointerleave", () => {
      this.#hovered = undefined;
      player.repaint();
    });
    board.addEventListener("focus", () => {
      if (document.body.classList.contains("tabbing")) this.moveCursor(0, 0);
    });
  }

  /** Whether Pan is chosen, and the cursor carries nothing. */
  get onlyPans() {
    return this.#tool === "pan" && !(this.hand ?? this.#anchor ?? this.#pen);
  }

  /** @param {"draw" | "select" | "pan"} tool */
  choose(tool) {
    this.#tool = tool;
    if (tool !== "select") this.selection = this.#anchor = undefined;
    if (tool === "draw" && view.zoom > 0) view.closeIn(this.#middle);
    this.resetTools();
    player.refresh();
  }

  /** Cancels whichever of the stamp, the pen and the selection was started last. */
  escape() {
    if (this.hand) this.resetTools();
    else if (this.#pen) this.#pen = undefined;
    else if (this.selection) this.selection = this.#anchor = undefined;
    else this.#showsCursor = false;
    player.repaint();
  }

  /**
   * Moves the cursor by dots of the picture. Zoomed out, a dot is many cells.
   * @param {number} right
   * @param {number} down
   */
  moveCursor(right, down) {
    if (this.#hovered) this.#holdAt(this.#hovered);
    const [x, y] = [right, down].map((dots) => BigInt(dots) << BigInt(view.zoom));
    const cursor = view.nearestOnGrid(plus(this.#cursorInView(), { x, y }));
    [this.#cursor, this.#showsCursor] = [cursor, true];
    view.reveal(cursor);
    if (this.#anchor) this.selection = selectionOf(spanning(this.#anchor, cursor));
    if (this.#pen && view.zoom > 0) this.#pen = undefined;
    if (this.#pen) this.#drawAtCursor(this.#pen === "pen");
    else this.#announceCursor().catch(showError);
    player.refresh();
  }

  /** Places the stamp, ends a selection, or toggles the cell at the cursor. */
  enter() {
    if (this.hand) this.place();
    else if (this.#anchor) this.#anchor = undefined;
    else this.#drawAtCursor();
    player.repaint();
  }

  /** @param {"pen" | "eraser"} pen */
  togglePen(pen) {
    this.resetTools();
    this.#anchor = undefined;
    this.#pen = this.#pen === pen ? undefined : pen;
    if (this.#pen) this.#drawAtCursor(pen === "pen");
  }

  toggleSelecting() {
    this.resetTools();
    this.#pen = undefined;
    this.#anchor = this.#anchor ? undefined : this.#cursorInView();
    this.moveCursor(0, 0);
  }

  selectAll() {
    this.resetTools();
    this.#anchor = undefined;
    const selection = (this.selection = {});
    player.perform(async () => {
      const rect = view.isBounded ? view.grid : await session.call("boundingBox");
      if (rect) return Object.assign(selection, selectionOf(rect));
      if (this.selection === selection) this.selection = undefined;
      showNote("There are no live cells to select.");
    });
  }

  /** @param {(selection: Selection) => Promise<unknown>} task */
  useSelection(task) {
    this.resetTools();
    this.#anchor = undefined;
    const { selection } = this;
    return player.perform(async () => {
      const area = areaOf(selection);
      if (area) await task(area);
      else showNote("Select some cells first: drag with Select, or press v and the arrows.");
    });
  }

  /**
   * Makes a pattern the stamp that follows the cursor. Returns its preview, unless that failed.
   * @param {File} source
   * @param {() => Promise<void>} take Gives it to the worker.
   */
  async pickUpStamp(source, take) {
    this.placeLifted();
    this.selection = this.#anchor = this.#pen = undefined;
    this.#cursor = this.#cursorInView();
    /** @type {HeldStamp} */
    const hand = (this.hand = { grip: ZERO, follows: true, source });
    await player.attempt(() => this.#fill(hand, take));
    return hand.preview;
  }

  /** Takes the selected cells in hand, where they are. */
  lift({ follows = false } = {}) {
    player.running = undefined;
    const cursor = (this.#cursor = this.#cursorInView());
    /** @type {HeldStamp} */
    const hand = { grip: ZERO, follows };
    const lifting = this.useSelection(async (from) => {
      const { middle } = await this.#fill(hand, () => session.call("takeSelection", from.rect));
      Object.assign(hand, { from, grip: minus(middle, cursor) });
    });
    [this.hand, this.#pen] = [hand, undefined];
    // If the bars changed with the next frame, that could come in the middle of a click.
    this.#showState();
    lifting.then(() => hand.from || this.#drop(hand));
  }

  /** @param {"rotate-90" | "mirror-x"} orientation */
  turn(orientation) {
    if (!this.hand) this.lift();
    const { hand } = this;
    player.perform(async () => {
      if (hand?.preview) await this.#fill(hand, () => session.call("turn", orientation));
      else showNote("Select some live cells or take a stamp first.");
    });
  }

  /** A stamp stays in hand, to be placed again. A lifted selection does not. */
  place() {
    const { hand, selection } = this;
    if (!hand) return;
    if (this.#hovered) this.#holdAt(this.#hovered);
    const cursor = this.#cursor ?? this.#middle;
    if (!hand.source) this.resetTools();
    player.edit(async () => {
      if (!hand.preview) return;
      const { x, y } = hand.from ? plus(cursor, hand.grip) : view.nearestOnGrid(cursor);
      const placed = await session.call("place", x, y);
      if (hand.from && hand.from === selection?.area) selection.area = placed;
    });
  }

  /** Puts a lifted selection down where it is shown. Call this before anything else uses the board. */
  placeLifted() {
    if (!this.hand?.source) this.place();
  }

  resetTools() {
    this.hand = this.#hovered = undefined;
    player.repaint();
  }

  /** @param {Cell} cell */
  hover(cell) {
    setText("cell", `${cell.x}, ${cell.y}`);
    if (!this.hand?.preview || !this.hand.follows) return;
    this.#hovered = cell;
    player.repaint();
  }

  /**
   * @param {Cell} cell
   * @param {PointerEvent} event
   * @returns {Drag | undefined}
   */
  press(cell, { pointerType, ctrlKey, metaKey, altKey }) {
    clearNotice();
    this.#showsCursor = false;
    this.#anchor = this.#pen = undefined;
    player.repaint();
    if (this.hand) return this.#dragStamp(cell, this.hand.follows, pointerType === "touch");
    this.#cursor = view.nearestOnGrid(cell);
    if (ctrlKey || metaKey || altKey) return this.#dragCorner(this.#cursor);
    if (this.#tool === "select") {
      const isInside = this.selection?.area?.parts.some((part) => contains(part, cell));
      return isInside ? this.#dragSelection() : this.#dragCorner(this.#cursor);
    }
    if (this.#tool === "pan") return undefined;
    if (view.zoom === 0) return this.#dragPen(cell);
    const advice = "The cells are too small to draw. Zoom in, or choose Draw.";
    return { pans: true, finish: (isTap) => isTap && showNote(advice) };
  }

  /** @type {(start: Cell) => Drag} */
  #dragPen(start) {
    const stroke = (this.#stroke = new Map());
    let last = start;
    /** @param {Cell} to A fast drag skips cells between events, so a line joins them. */
    const move = (to) => {
      // The wheel can zoom out in the middle of a stroke.
      if (view.zoom > 0) return;
      for (const cell of line(last, to)) {
        if (contains(view.grid, cell)) stroke.set(`${cell.x} ${cell.y}`, cell);
      }
      last = to;
      this.hover(to);
      player.repaint();
    };
    const giveUp = () => {
      this.#stroke = undefined;
      player.repaint();
    };
    const finish = () => {
      if (stroke.size > 0) player.edit(() => session.call("draw", [...stroke.values()]));
      giveUp();
    };
    this.selection = undefined;
    move(start);
    return { move, finish, giveUp };
  }

  /** @type {(anchor: Cell) => Drag} */
  #dragCorner(anchor) {
    this.selection = undefined;
    return {
      move: (cell) => {
        this.#cursor = view.nearestOnGrid(cell);
        this.selection = selectionOf(spanning(anchor, this.#cursor));
        this.hover(cell);
        player.repaint();
      },
      finish: (isTap) => isTap && this.#deselect(),
      giveUp: () => this.#deselect(),
    };
  }

  /** @returns {Drag} */
  #dragSelection() {
    let isLifted = false;
    return {
      move: (cell) => {
        if (!isLifted) this.lift();
        [isLifted, this.#cursor] = [true, cell];
        player.repaint();
      },
      finish: (isTap) => (isTap ? this.resetTools() : this.place()),
      giveUp: () => this.resetTools(),
    };
  }

  /**
   * A finger cannot hover, so its drag moves the stamp without placing it, wherever it starts.
   * @type {(start: Cell, follows: boolean, isFinger: boolean) => Drag}
   */
  #dragStamp(start, follows, isFinger) {
    const before = this.#cursor ?? start;
    return {
      move: (cell) => {
        if (follows && !isFinger) return this.#holdAt(cell);
        this.#cursor = plus(before, minus(cell, start));
        player.repaint();
      },
      finish: (isTap) => {
        if (isTap && follows) this.#holdAt(start);
        else if (isTap) this.#cursor = before;
        if (isTap || !isFinger) this.place();
      },
    };
  }

  #deselect() {
    this.selection = undefined;
    player.repaint();
  }

  /** @param {Cell} cell */
  #holdAt(cell) {
    if (this.hand) this.hand.grip = ZERO;
    [this.#cursor, this.#hovered] = [cell, undefined];
    player.repaint();
  }

  /**
   * @param {HeldStamp} hand
   * @param {() => Promise<void>} change What gives the worker another stamp.
   * @returns {Promise<Preview>}
   */
  async #fill(hand, change) {
    try {
      await change();
      return (hand.preview = await session.call("preview"));
    } catch (error) {
      hand.preview = undefined;
      this.#drop(hand);
      throw error;
    }
  }

  /** @param {HeldStamp} hand */
  #drop(hand) {
    if (this.hand === hand) this.resetTools();
  }

  /** @param {boolean} [alive] Without it, the cell is toggled. */
  #drawAtCursor(alive) {
    const cursor = this.#cursorInView();
    [this.#cursor, this.#showsCursor] = [cursor, true];
    if (view.zoom > 0) view.closeIn(cursor);
    player.edit(async () => {
      await session.call("draw", [cursor], alive);
      await this.#announceCursor();
    });
  }

  async #announceCursor() {
    if (!this.#cursor) return;
    const { x, y } = this.#cursor;
    setText("cell", `${x}, ${y}`);
    setText("spoken", `${x}, ${y}: ${(await session.call("get", x, y)) ? "alive" : "dead"}`);
  }

  get #middle() {
    return view.nearestOnGrid(view.cellAt(view.middle));
  }

  /** Moves the cursor to the middle of the view if it is out of sight. */
  #cursorInView() {
    return this.#cursor && view.shows(this.#cursor)
      ? view.nearestOnGrid(this.#cursor)
      : this.#middle;
  }

  /** @returns {Marks} */
  #marks() {
    const [hand, cursor] = [this.hand, this.#cursor ?? this.#middle];
    return {
      stroke: this.#stroke?.values(),
      selected: this.selection?.area?.parts,
      lifted: hand?.from?.parts,
      stamp: hand?.preview && { ...hand.preview, at: this.#hovered ?? plus(cursor, hand.grip) },
      cursor: this.#showsCursor && !hand ? cursor : undefined,
    };
  }

  #showState() {
    // Zoomed out, a pixel is many cells, and so a drag cannot draw.
    const tool = this.#tool === "draw" && view.zoom > 0 ? "pan" : this.#tool;
    for (const button of all("#tools button")) {
      button.setAttribute("aria-pressed", String(button.dataset.command === tool));
    }
    board.classList.toggle("pans", tool === "pan" && !this.hand);

    const [selection, hand] = [this.selection?.area, this.hand];
    setShown("stamp-bar", Boolean(hand && (hand.preview || !hand.source)));
    setShown("open-stamp", Boolean(hand?.source));
    setShown("selection-bar", Boolean(selection && !hand));
    const size = selection && [selection.rect.cols, selection.rect.rows].map(grouped).join(" × ");
    const pen = this.#pen && `The ${this.#pen} is down`;
    setText("mode", pen ?? (size ? `${this.#anchor ? "Selecting" : "Selected"} ${size}` : ""));
  }
}

export const editor = new Editor();
