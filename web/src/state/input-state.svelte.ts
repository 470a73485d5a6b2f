import type { Cell } from "../engine/wasm/types";
import type { Game } from "./game.svelte";
import { notifications } from "./notifications.svelte";
import { settings } from "./settings.svelte";

export const INPUT_MODES = ["digit", "candidate", "colour"] as const;
export type InputMode = (typeof INPUT_MODES)[number];

/** Each colour also has a symbol, so that it is distinguishable without colour vision. */
export const PALETTE = [
  { name: "green", symbol: "●" },
  { name: "blue", symbol: "■" },
  { name: "pink", symbol: "▲" },
  { name: "grey", symbol: "◆" },
  { name: "orange", symbol: "▼" },
  { name: "violet", symbol: "★" },
] as const;

/** The selection and the input mode, and the translation of input into actions. */
export class InputState {
  /** The row-major index of the cell that the arrow keys move from. */
  cursorIndex = $state(0);
  selectedCells = $state.raw<Cell[]>([]);
  mode = $state<InputMode>("digit");
  /** Whether a tap adds to the selection. */
  isMultiSelecting = $state(false);
  /** The digit that is highlighted across the board. */
  highlightedDigit = $state<number>();
  /** The last used index into `PALETTE`, and whether it applies to the highlighted candidate. */
  colourIndex = $state(0);
  isColouringCandidates = $state(false);

  constructor(readonly game: Game) {}

  selectCell(index: number, operation: "replace" | "add" | "toggle" = "replace"): void {
    const cell = this.game.layout.cells[index];
    if (!cell) return;
    const otherCells =
      operation === "replace" ? [] : this.selectedCells.filter((other) => other !== cell);
    const isDeselected = operation === "toggle" && otherCells.length < this.selectedCells.length;
    [this.cursorIndex, this.selectedCells] = [
      index,
      isDeselected ? otherCells : [...otherCells, cell],
    ];
    if (operation === "replace") this.#highlightDigit(this.game.getDigit(cell));
  }

  moveCursor(rowOffset: number, columnOffset: number, extendSelection: boolean): void {
    const { size } = this.game.layout;
    if (this.selectedCells.length === 0) return this.selectCell(this.cursorIndex);
    const row = (Math.floor(this.cursorIndex / size) + rowOffset + size) % size;
    this.selectCell(
      row * size + ((this.cursorIndex + columnOffset + size) % size),
      extendSelection ? "add" : "replace",
    );
  }

  /**
   * `isShifted` swaps digit and candidate entry. If no selected cell is editable, toggles the
   * highlight of `digit`.
   */
  enterDigit(digit: number, isShifted = false): void {
    const { game, mode } = this;
    const cells = this.selectedCells.filter((cell) => !game.isGiven(cell));
    if (mode === "colour") this.applyColour(digit - 1, isShifted || this.isColouringCandidates);
    else if (cells.length === 0)
      this.highlightedDigit = this.highlightedDigit === digit ? undefined : digit;
    else if (game.isDraft) this.#enterDraftDigit(digit);
    else if ((mode === "candidate") !== isShifted) game.applyAction({ toggle: { cells, digit } });
    else if (cells.every((cell) => game.getDigit(cell) === digit))
      game.applyAction({ clear: { cells } });
    else this.placeDigit(cells, digit);
  }

  placeDigit(cells: Cell[], digit: number): void {
    this.game.applyAction({ place: { cells, digit } });
    this.#highlightDigit(digit);
  }

  /** Places the only candidate of the selected cell. */
  placeSingle(): void {
    const [digit, other] = this.selectedCells.flatMap((cell) => this.game.getCandidates(cell));
    if (digit && !other && this.selectedCells.length === 1)
      this.placeDigit(this.selectedCells, digit);
  }

  /** Applies the current input mode to the candidate `digit` of `cell`. */
  activateCandidate(cell: Cell, digit: number): void {
    const [cells, colour] = [[cell], this.colourIndex];
    if (this.mode === "colour") this.game.applyAction({ colour: { cells, digit, colour } });
    else if (this.mode === "candidate") this.game.applyAction({ toggle: { cells, digit } });
    else if (this.game.getCandidates(cell).includes(digit)) this.placeDigit(cells, digit);
  }

  applyColour(colour: number, isCandidateTarget: boolean): void {
    if (colour >= PALETTE.length) return;
    this.colourIndex = colour;
    const digit = isCandidateTarget ? this.highlightedDigit : null;
    if (digit === undefined)
      return notifications.showMessage("Highlight a digit to colour its candidates");
    this.game.applyAction({ colour: { cells: this.selectedCells, digit, colour } });
  }

  eraseSelection(): void {
    this.game.applyAction({ erase: { cells: this.selectedCells } });
  }

  /** Clears the selected cell of a draft and advances the cursor. */
  skipCell(): void {
    this.eraseSelection();
    this.selectCell(this.cursorIndex + 1);
  }

  cycleMode(): void {
    this.mode = INPUT_MODES[(INPUT_MODES.indexOf(this.mode) + 1) % INPUT_MODES.length] ?? "digit";
    notifications.announce(`${this.mode} mode`);
  }

  cycleHighlight(direction: 1 | -1): void {
    const optionCount = this.game.layout.size + 1;
    this.highlightedDigit =
      ((this.highlightedDigit ?? 0) + direction + optionCount) % optionCount || undefined;
    notifications.announce(`highlighting ${this.highlightedDigit ?? "nothing"}`);
  }

  clearSelection(): void {
    [this.selectedCells, this.highlightedDigit] = [[], undefined];
  }

  #enterDraftDigit(digit: number): void {
    this.game.applyAction({ place: { cells: this.selectedCells, digit } });
    this.selectCell(this.cursorIndex + 1);
  }

  #highlightDigit(digit: number | undefined): void {
    if (digit && settings.highlightSameDigit && !this.game.isDraft) this.highlightedDigit = digit;
  }
}
