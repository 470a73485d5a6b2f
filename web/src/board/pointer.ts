import type { Attachment } from "svelte/attachments";
import type { InputState } from "../state/input-state.svelte";
import { settings } from "../state/settings.svelte";

/** The minimum width of a candidate that accepts touch input. */
const MIN_TOUCH_TARGET_PIXELS = 24;

interface HitTarget {
  index: number;
  digit?: number;
  candidateWidth: number;
}

function findHitTarget({ clientX, clientY }: PointerEvent): HitTarget | undefined {
  const element = document.elementFromPoint(clientX, clientY);
  const cellElement = element?.closest<HTMLElement>("[data-index]");
  const candidateElement = element?.closest<HTMLElement>("[data-digit]");
  if (!cellElement) return;
  const digit = candidateElement ? Number(candidateElement.dataset.digit) : undefined;
  return {
    index: Number(cellElement.dataset.index),
    digit,
    candidateWidth: candidateElement?.offsetWidth ?? 0,
  };
}

/** Handles pointer input on the grid: click and drag selection, and clicks on candidates. */
export function createPointerAttachment(inputState: InputState): Attachment<HTMLElement> {
  /**
   * The cell under the pressed pointer, and the handler to run if it is released in its first cell.
   */
  let drag: { index: number; onClick?: () => void } | undefined;

  function handlePointerDown(event: PointerEvent): void {
    const hitTarget = findHitTarget(event);
    const cell = hitTarget && inputState.game.layout.cells[hitTarget.index];
    if (!hitTarget || !cell || !event.isPrimary) return;
    const { index, digit, candidateWidth } = hitTarget;
    const isAdding =
      inputState.isMultiSelecting || event.shiftKey || event.ctrlKey || event.metaKey;
    const canActivateCandidate =
      inputState.selectedCells.join() === cell ||
      (settings.placeWithOneClick && inputState.mode === "digit");
    inputState.selectCell(index, isAdding ? "toggle" : "replace");
    drag = { index };
    if (isAdding || inputState.game.isDraft) return;

    if (event.button === 2 && digit) {
      drag.onClick = () => inputState.game.applyAction({ toggle: { cells: [cell], digit } });
    } else if (
      canActivateCandidate &&
      event.pointerType === "touch" &&
      candidateWidth < MIN_TOUCH_TARGET_PIXELS
    ) {
      drag.onClick = () => inputState.mode === "digit" && inputState.placeSingle();
    } else if (canActivateCandidate && digit) {
      drag.onClick = () => inputState.activateCandidate(cell, digit);
    }
  }

  function handlePointerMove(event: PointerEvent): void {
    const index = drag && event.buttons === 1 ? findHitTarget(event)?.index : undefined;
    if (index === undefined || index === drag?.index) return;
    drag = { index };
    inputState.selectCell(index, "add");
  }

  function handlePointerEnd({ type }: PointerEvent): void {
    if (type === "pointerup") drag?.onClick?.();
    drag = undefined;
  }

  return (grid) => {
    const abortController = new AbortController();
    const options = { signal: abortController.signal };
    const handleFocusIn = ({ target }: FocusEvent): void => {
      const isKeyboardFocus = target instanceof Element && target.matches(":focus-visible");
      if (isKeyboardFocus && !drag && inputState.selectedCells.length === 0)
        inputState.selectCell(inputState.cursorIndex);
    };
    grid.addEventListener("pointerdown", handlePointerDown, options);
    grid.addEventListener("pointermove", handlePointerMove, options);
    grid.addEventListener("focusin", handleFocusIn, options);
    grid.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    window.addEventListener("pointerup", handlePointerEnd, options);
    window.addEventListener("pointercancel", handlePointerEnd, options);
    return () => abortController.abort();
  };
}
