import { appState } from "./app-state.svelte";
import type { InputState } from "./input-state.svelte";
import { type HintState, FULL_DETAIL } from "./hint-state.svelte";

const ARROW_OFFSETS: Record<string, [rowOffset: number, columnOffset: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** The label of the key that enters `digit`, in base 36: A is 10. */
export function getKeyLabel(digit: number): string {
  return digit.toString(36).toUpperCase();
}

/** Whether `target` is a text input or inside a dialog, and so handles its own key events. */
function isTextInputOrDialog(target: EventTarget | null): boolean {
  const selector = "dialog, textarea, select, input:not([type=radio], [type=checkbox])";
  return target instanceof Element && target.closest(selector) !== null;
}

/** Handles the worksheet's key bindings. Other keys keep their default behaviour. */
export function handleKeydown(
  event: KeyboardEvent,
  inputState: InputState,
  hintState: HintState,
): void {
  if (event.altKey || event.defaultPrevented || isTextInputOrDialog(event.target)) return;
  const isShortcut = event.ctrlKey || event.metaKey;
  const handler = isShortcut
    ? findShortcutHandler(event, inputState)
    : findUnmodifiedKeyHandler(event, inputState, hintState);
  if (!handler) return;
  event.preventDefault();
  handler();
}

type KeyHandler = (() => unknown) | undefined;

function findShortcutHandler(
  { key, code, shiftKey, ctrlKey }: KeyboardEvent,
  { game }: InputState,
): KeyHandler {
  // On a non-Latin keyboard layout, shortcuts use the physical key in `code`.
  const letter = (/^\P{ASCII}$/u.test(key) ? code.replace("Key", "") : key).toLowerCase();
  if (letter === "z") return () => game.applyAction(shiftKey ? "redo" : "undo");
  if (letter === "y" && ctrlKey && !shiftKey) return () => game.applyAction("redo");
}

function findUnmodifiedKeyHandler(
  event: KeyboardEvent,
  inputState: InputState,
  hintState: HintState,
): KeyHandler {
  const { game } = inputState;
  const target = event.target instanceof Element ? event.target : document.body;
  // A focused control handles its own activation and navigation keys.
  if (["Enter", " "].includes(event.key) && target.closest("button, input, summary")) return;
  if (event.key in ARROW_OFFSETS && target.closest("input, [role=tab]")) return;

  if (event.key === "?") return () => (appState.openDialog = "keys");
  if (game.isPaused) return event.key === "Escape" ? () => (game.isPaused = false) : undefined;
  if (event.key === "Escape")
    return () => (hintState.isActive ? hintState.closeResults() : inputState.clearSelection());
  if (event.key === "Enter" && hintState.scene && hintState.detailLevel === FULL_DETAIL)
    return () => hintState.applyScene();
  if (!hintState.isPreviewing) return findEditingHandler(event, inputState, hintState);
  const offset = ARROW_OFFSETS[event.key];
  return offset && (() => hintState.showScene(hintState.sceneIndex + offset[0] + offset[1]));
}

function findEditingHandler(
  event: KeyboardEvent,
  inputState: InputState,
  hintState: HintState,
): KeyHandler {
  const { digit, isShifted } = parseDigitKey(event);
  const { isDraft, layout } = inputState.game;
  const offset = ARROW_OFFSETS[event.key];
  if (digit >= 1 && digit <= layout.size) return () => inputState.enterDigit(digit, isShifted);
  if (offset) return () => inputState.moveCursor(...offset, event.shiftKey);
  if (isDraft && (digit === 0 || [".", " "].includes(event.key)))
    return () => inputState.skipCell();
  if (digit === 0 || ["Delete", "Backspace"].includes(event.key))
    return () => inputState.eraseSelection();
  if (isDraft) return;
  const handlers: Record<string, KeyHandler> = {
    " ": () => inputState.cycleMode(),
    ",": () => inputState.cycleHighlight(-1),
    ".": () => inputState.cycleHighlight(1),
    enter: () => inputState.placeSingle(),
    h: () => hintState.requestHint(),
  };
  return handlers[event.key.toLowerCase()];
}

/** The digit of a key, independent of the keyboard layout and of Shift, or `NaN`. */
function parseDigitKey(event: KeyboardEvent): { digit: number; isShifted: boolean } {
  const [, keyGroup, codeDigit] = /^(Digit|Numpad)(\d)$/.exec(event.code) ?? [];
  if (keyGroup === "Numpad" && event.key !== codeDigit) {
    // With Shift, the numpad reports navigation keys, and Windows also clears `shiftKey`.
    const isShifted = event.shiftKey || event.getModifierState("NumLock");
    return { digit: isShifted ? Number(codeDigit) : NaN, isShifted };
  }
  const symbol = codeDigit ?? (event.key.length === 1 ? event.key : "");
  return { digit: parseInt(symbol, 36), isShifted: event.shiftKey };
}
