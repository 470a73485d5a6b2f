import { untrack } from "svelte";
import { WorkerClient } from "../engine/worker-client.svelte";
import type { Cell, CheckSummary } from "../engine/wasm/types";
import type { Game } from "./game.svelte";
import { settings } from "./settings.svelte";

const [puzzleWorker, mistakeWorker] = [new WorkerClient(), new WorkerClient()];

/** The background analysis of a game. Construct it in a component, which owns its effects. */
export class PuzzleAnalysis {
  /** Whether the puzzle has exactly one solution and, if not, the cause. */
  checkSummary = $state.raw<CheckSummary>();
  mistakes = $state.raw<Cell[]>([]);

  constructor(readonly game: Game) {
    $effect(() => {
      if (game.isDraft) void game.revision;
      untrack(() => void this.#analysePuzzle());
      return () => puzzleWorker.cancelJob();
    });
    $effect(() => {
      void game.revision;
      if (settings.showMistakes && !game.isDraft) untrack(() => void this.#findMistakes());
      else this.mistakes = [];
      return () => mistakeWorker.cancelJob();
    });
  }

  get isBusy(): boolean {
    return puzzleWorker.isBusy;
  }

  async #analysePuzzle(): Promise<void> {
    const { game } = this;
    const position = game.isDraft ? game.worksheet.getDraftPuzzle() : game.worksheet.getPuzzle();
    const checkSummary = await puzzleWorker.runJob("checkPuzzle", position);
    if (!checkSummary) return;
    [this.checkSummary, game.level, game.rating] = [checkSummary, undefined, undefined];
    if (checkSummary.status !== "unique") return;
    game.level = await puzzleWorker.runJob("findLevel", position);
    if (!game.level) return;
    game.saveToStorage();
    // Rating can take seconds, so the level is published and saved first.
    game.rating = await puzzleWorker.runJob("ratePuzzle", position);
  }

  async #findMistakes(): Promise<void> {
    const position = this.game.worksheet.getHintPosition();
    this.mistakes = (await mistakeWorker.runJob("findMistakes", position)) ?? this.mistakes;
  }
}
