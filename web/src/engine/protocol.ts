// The messages between `WorkerClient` and its worker.

import type {
  Cell,
  CheckSummary,
  Effect,
  EncodedPosition,
  Level,
  PlaybackFrame,
  ReadResult,
  Scene,
  StepList,
} from "./wasm/types";

/** The parsed JSON result of each method of `Engine`. */
export interface EngineResults {
  readPuzzles: ReadResult;
  generatePuzzle: EncodedPosition;
  checkPuzzle: CheckSummary;
  findLevel: Level | null;
  ratePuzzle: string | null;
  findMistakes: Cell[];
  runAssist: Effect;
  listSteps: StepList;
  getStepScene: Scene;
  startPlayback: PlaybackFrame;
  seekPlayback: PlaybackFrame;
}

export type WorkerRequest = [method: keyof EngineResults, args: unknown[]];
export type WorkerResponse = { result: string } | { error: string };
