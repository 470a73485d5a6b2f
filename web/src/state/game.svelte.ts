import type {
  Action,
  CandidateMode,
  Cell,
  CellColours,
  CellEvent,
  Event,
  GridLayout,
  Level,
} from "../engine/wasm/types";
import type { WorksheetHandle } from "../engine/wasm/ninefold_wasm";
import { capitalise, getErrorMessage } from "../formatting";
import { notifications } from "./notifications.svelte";
import * as storage from "./storage";

/** One game: reactive state mirrored from its worksheet's events, and its persistence. */
export class Game {
  readonly layout: GridLayout;
  readonly isDraft: boolean;
  cellEvents = $state<Record<Cell, CellEvent>>({});
  cellColours = $state<Record<Cell, CellColours>>({});
  conflicts = $state.raw<Cell[]>([]);
  candidateMode = $state<CandidateMode>("automatic");
  isSolved = $state(false);
  undoCount = $state(0);
  redoCount = $state(0);
  /** Incremented by every action that changes the worksheet. */
  revision = $state(0);
  elapsedSeconds = $state(0);
  isPaused = $state(false);
  level = $state<Level | null>();
  rating = $state<string | null>();
  /** Whether the latest write to storage threw an error. */
  hasSaveFailed = $state(false);

  /** The game as this tab last read or wrote it. */
  #lastSynced: Partial<storage.SavedGame>;

  constructor(
    readonly worksheet: WorksheetHandle,
    public storageKey: string,
    savedGame: Partial<storage.SavedGame>,
  ) {
    this.layout = JSON.parse(worksheet.getLayout());
    this.isDraft = savedGame.isDraft ?? false;
    this.elapsedSeconds = savedGame.elapsedSeconds ?? 0;
    this.#lastSynced = savedGame;
    this.#processEvents();
  }

  get title(): string {
    const kind = this.isDraft ? "Draft" : capitalise(this.level ?? "puzzle");
    return `${kind} ${this.layout.size}×${this.layout.size}`;
  }

  /** Whether another tab has modified the stored worksheet since `#lastSynced`. */
  get isStale(): boolean {
    return (
      storage.readRawGame(this.storageKey) !== null &&
      storage.loadGame(this.storageKey)?.worksheetJson !== this.#lastSynced.worksheetJson
    );
  }

  getDigit(cell: Cell): number | undefined {
    const cellEvent = this.cellEvents[cell];
    return cellEvent?.event === "placed" ? cellEvent.digit : undefined;
  }

  getCandidates(cell: Cell): number[] {
    const cellEvent = this.cellEvents[cell];
    return cellEvent?.event === "candidates" ? cellEvent.digits : [];
  }

  isGiven(cell: Cell): boolean {
    const cellEvent = this.cellEvents[cell];
    return cellEvent?.event === "placed" && cellEvent.given === true;
  }

  /** Returns whether the worksheet changed. An error is shown as a notification. */
  applyAction(action: Action): boolean {
    try {
      if (!this.worksheet.act(JSON.stringify(action))) return false;
    } catch (error) {
      notifications.showMessage(getErrorMessage(error));
      return false;
    }
    this.#processEvents();
    this.revision++;
    this.saveToStorage();
    return true;
  }

  /** Writes only after a local change, so that an idle tab never overwrites another tab's move. */
  saveToStorage(): void {
    const { elapsedSeconds, isDraft, layout } = this;
    const [previous, worksheetJson] = [this.#lastSynced, this.worksheet.save()];
    const title = this.level ? this.title : (previous.title ?? this.title);
    const blankCount = layout.cells.filter((cell) => !this.getDigit(cell)).length;
    const progressText = this.isSolved ? "solved" : `${blankCount} to fill`;
    const next = {
      updatedAt: Date.now(),
      elapsedSeconds,
      isDraft,
      title,
      progressText,
      worksheetJson,
    };
    try {
      const hasMetadataChanged =
        !this.isStale && (title !== previous.title || elapsedSeconds !== previous.elapsedSeconds);
      if (worksheetJson !== previous.worksheetJson || hasMetadataChanged) {
        // On a write conflict with another tab, fork the game under a new key.
        if (this.isStale) this.storageKey = storage.createGameKey();
        storage.storeGame(this.storageKey, next);
        [this.#lastSynced, this.hasSaveFailed] = [next, false];
      }
      storage.setCurrentGameKey(this.storageKey);
    } catch {
      this.hasSaveFailed = true;
    }
  }

  #processEvents(): void {
    for (const event of JSON.parse(this.worksheet.drainEvents()) as Event[]) {
      if (event.event === "painted") this.cellColours[event.cell] = event.paint;
      else if (event.event === "conflicts") this.conflicts = event.cells;
      else if (event.event === "keeping") this.candidateMode = event.keeping;
      else if (event.event === "solved") this.isSolved = event.solved;
      else if (event.event === "history")
        [this.undoCount, this.redoCount] = [event.undos, event.redos];
      else this.cellEvents[event.cell] = event;
    }
  }
}
