import { WorkerClient } from "../engine/worker-client.svelte";
import type { EncodedPosition, ReadResult } from "../engine/wasm/types";
import { WorksheetHandle, formatLinkPayload } from "../engine/wasm/ninefold_wasm";
import { readTextPrefix } from "../files";
import { getErrorMessage } from "../formatting";
import { Game } from "./game.svelte";
import { notifications } from "./notifications.svelte";
import { type GenerateOptions, settings } from "./settings.svelte";
import * as storage from "./storage";

const LINK_PREFIX = "#p=";

/** Longer imported text is a collection, and is not copied into the textarea. */
const MAX_EDITABLE_TEXT_LENGTH = 20_000;

export type DialogName = "new" | "open" | "games" | "share" | "settings" | "keys";

/** The active game and dialog. Switching games saves the previous one first. */
class AppState {
  game = $state.raw<Game>();
  openDialog = $state<DialogName>();
  /** The most recently imported text, kept so that the player can correct a parse error. */
  importText = $state("");
  readResult = $state.raw<ReadResult>();
  readonly workerClient = new WorkerClient();

  async openInitialGame(): Promise<void> {
    await this.openLinkFromUrl();
    if (this.game) return;
    // Opening a fallback game closes the dialog, so preserve any parse error of the link.
    const { openDialog, importText, readResult } = this;
    const key = storage.getCurrentGameKey();
    if (key) this.resumeGame(key);
    if (!this.game) await this.generatePuzzle({ size: 9, level: "easy" });
    if (openDialog) Object.assign(this, { openDialog, importText, readResult });
  }

  async openLinkFromUrl(): Promise<void> {
    if (!location.hash.startsWith(LINK_PREFIX)) return;
    const link = location.href;
    // Remove the fragment, so that a reload resumes the game instead of importing the link again.
    history.replaceState(null, "", location.pathname + location.search);
    await this.importBlob(new Blob([link]));
  }

  createLink(position: EncodedPosition): string {
    return (
      location.href.replace(/#.*/, "") +
      LINK_PREFIX +
      encodeURIComponent(formatLinkPayload(position))
    );
  }

  /** Opens the only puzzle in `source`. Several puzzles or an error open the import dialog. */
  async importBlob(source: Blob): Promise<void> {
    const text = await readTextPrefix(source).catch((error) =>
      notifications.showMessage(getErrorMessage(error)),
    );
    if (typeof text !== "string") return;
    const readResult = await this.parseText(text);
    if (!readResult) return;
    const [firstEntry, secondEntry] = readResult.entries;
    if (firstEntry && "position" in firstEntry && !secondEntry) {
      this.openPosition(firstEntry.position);
    } else {
      this.openDialog = "open";
      this.importText = text.length > MAX_EDITABLE_TEXT_LENGTH ? "" : text;
    }
  }

  async parseText(text: string): Promise<ReadResult | undefined> {
    return (this.readResult = await this.workerClient.runJob("readPuzzles", text.toWellFormed()));
  }

  closeDialog(): void {
    [this.openDialog, this.importText, this.readResult] = [undefined, "", undefined];
  }

  async generatePuzzle(options: GenerateOptions): Promise<void> {
    const seed = Math.floor(Math.random() * 2 ** 32);
    const position = await this.workerClient.runJob(
      "generatePuzzle",
      seed,
      options.size,
      options.level,
      options.technique,
    );
    if (position) this.openPosition(position);
  }

  openPosition(position: EncodedPosition): void {
    this.#startGame(
      WorksheetHandle.fromPosition(position, JSON.stringify(settings.candidateMode)),
      false,
    );
  }

  createDraft(size: number): void {
    this.#startGame(WorksheetHandle.createEmptyDraft(size), true);
  }

  editGivens(game: Game): void {
    this.#startGame(game.worksheet.toDraft(), true);
  }

  /** Replaces `draft` with a game. No data is lost: `editGivens` recreates the draft. */
  playDraft(draft: Game): void {
    this.openPosition(draft.worksheet.getDraftPuzzle());
    if (!this.game?.hasSaveFailed && !draft.isStale) storage.removeGame(draft.storageKey);
  }

  resumeGame(key: string): void {
    try {
      const savedGame = storage.loadGame(key);
      if (!savedGame) throw new Error("it is damaged, or from a later release");
      this.#activateGame(
        new Game(WorksheetHandle.restore(savedGame.worksheetJson), key, savedGame),
      );
    } catch (error) {
      notifications.showMessage(
        `A saved game could not be opened, and is kept under Games: ${getErrorMessage(error)}`,
      );
    }
  }

  /** Reloads the active game if another tab has modified it. */
  handleStorageEvent({ key }: StorageEvent): void {
    const { game, openDialog } = this;
    if (key !== game?.storageKey || !game.isStale) return;
    this.resumeGame(key);
    this.openDialog = openDialog;
  }

  #startGame(worksheet: WorksheetHandle, isDraft: boolean): void {
    this.#activateGame(new Game(worksheet, storage.createGameKey(), { isDraft }));
  }

  #activateGame(game: Game): void {
    this.game?.saveToStorage();
    this.game = game;
    this.closeDialog();
    game.saveToStorage();
  }
}

export const appState = new AppState();
