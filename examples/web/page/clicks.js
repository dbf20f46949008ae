// The first click of a double click often hides its button. The second must not act on what lay below.

/** The longest pause in a double click, in milliseconds, and the most CSS pixels that it strays. */
const PAUSE = 500;
const MOUSE_SLOP = 8;
const FINGER_SLOP = 32;

/** @param {Event} event Two buttons mean the same if they give the same command. */
const meaningOf = ({ target }) =>
  (target instanceof HTMLElement && target.dataset.command) || target;

/** @param {HTMLCanvasElement} board */
export function guardDoubleClicks(board) {
  /** @type {MouseEvent | undefined} The last click on anything but the board. */
  let first;
  /** @param {MouseEvent} event */
  const follows = (event) =>
    first &&
    meaningOf(event) !== meaningOf(first) &&
    event.timeStamp - first.timeStamp < PAUSE &&
    Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) <
      (event instanceof PointerEvent && event.pointerType === "touch" ? FINGER_SLOP : MOUSE_SLOP);
  /** @param {Event} event */
  const ignore = (event) => (event.stopPropagation(), event.preventDefault());

  // A pointer's events do not count clicks, so the board goes by the time and the place alone.
  addEventListener("pointerdown", (it) => it.target === board && follows(it) && ignore(it), true);
  /** @param {MouseEvent} event */
  const click = (event) => {
    if (event.detail > 1 && follows(event)) ignore(event);
    else if (event.detail > 0 && event.target !== board) first = event;
  };
  addEventListener("click", click, true);
}
