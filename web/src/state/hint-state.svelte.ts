import { WorkerClient } from "../engine/worker-client.svelte";
import type {
  CellEvent,
  Effect,
  StepList,
  SvgMarkup,
  Scene,
  StepScope,
} from "../engine/wasm/types";
import { formatCount } from "../formatting";
import type { Game } from "./game.svelte";
import { notifications } from "./notifications.svelte";

export const TABS = ["Hint", "Steps", "Path", "Methods", "Assists"] as const;
export type Tab = (typeof TABS)[number];

/** The highest detail level of a hint: 0 is the technique, 1 the location, 2 the whole step. */
export const FULL_DETAIL = 2;

const workerClient = new WorkerClient();

/** The hint, step list or method playback on display. At most one is active. */
export class HintState {
  tab = $state<Tab>("Hint");
  stepList = $state.raw<StepList>();
  scene = $state.raw<Scene>();
  /** The index of `scene`, and whether it is the last. */
  sceneIndex = $state(0);
  isLast = $state(false);
  detailLevel = $state(FULL_DETAIL);
  /** The forcing-chain branch that is drawn alone, or `undefined` for the overview. */
  branchIndex = $state<number>();

  constructor(readonly game: Game) {}

  get isBusy(): boolean {
    return workerClient.isBusy;
  }

  get isActive(): boolean {
    return this.stepList !== undefined || this.scene !== undefined;
  }

  /** Whether the board displays a position other than the player's. */
  get isPreviewing(): boolean {
    return this.scene !== undefined && (this.tab === "Path" || this.tab === "Methods");
  }

  get cellEvents(): CellEvent[] | undefined {
    return this.detailLevel === FULL_DETAIL ? this.scene?.cellEvents : undefined;
  }

  get overlaySvg(): SvgMarkup | undefined {
    const { scene, detailLevel, branchIndex } = this;
    if (!scene) return this.stepList?.overlaySvg;
    if (detailLevel < FULL_DETAIL)
      return detailLevel > 0 ? scene.stepDetails?.locationOverlaySvg : undefined;
    return branchIndex === undefined
      ? scene.overlaySvg
      : scene.stepDetails?.branches[branchIndex]?.[1];
  }

  openTab(tab: Tab): void {
    this.closeResults();
    this.tab = tab;
  }

  closeResults(): void {
    workerClient.cancelJob();
    this.stepList = this.scene = undefined;
    this.detailLevel = FULL_DETAIL;
  }

  /** Requests a hint, or increases the detail level of the current one. */
  async requestHint(): Promise<void> {
    if (this.tab === "Hint" && this.scene) {
      this.detailLevel = Math.min(this.detailLevel + 1, FULL_DETAIL);
      return;
    }
    this.openTab("Hint");
    this.detailLevel = 0;
    await this.listSteps("next");
  }

  async listSteps(scope: StepScope): Promise<void> {
    this.scene = undefined;
    this.stepList = await workerClient.runJob(
      "listSteps",
      this.game.worksheet.getHintPosition(),
      scope,
    );
    if (this.stepList?.steps.length) await this.showScene(0);
  }

  async startPlayback(method: string, isUnpruned: boolean): Promise<void> {
    const position = this.game.worksheet.getHintPosition();
    const frame = await workerClient.runJob("startPlayback", position, method, isUnpruned);
    if (frame?.scene) this.#setScene(frame.scene, frame.index, frame.isLast);
  }

  /** Shows the scene at `requestedIndex`, clamped to the valid range. */
  async showScene(requestedIndex: number): Promise<void> {
    const lastIndex = this.stepList && this.stepList.steps.length - 1;
    const index = Math.max(0, Math.min(requestedIndex, lastIndex ?? 2 ** 31));
    if (lastIndex === undefined) {
      const frame = await workerClient.runJob("seekPlayback", index);
      if (frame?.scene) this.#setScene(frame.scene, frame.index, frame.isLast);
    } else {
      const scene = await workerClient.runJob("getStepScene", index);
      if (scene) this.#setScene(scene, index, index === lastIndex);
    }
  }

  /** Applies the displayed step or, in a preview, all steps that precede it. */
  applyScene(): void {
    const effect = this.isPreviewing
      ? this.scene?.cumulativeEffect
      : this.scene?.stepDetails?.effect;
    if (effect && !this.game.applyAction({ apply: effect })) this.closeResults();
  }

  async runAssist(name: string): Promise<void> {
    const effect = await workerClient.runJob(
      "runAssist",
      this.game.worksheet.getHintPosition(),
      name,
    );
    if (!effect) return;
    const hasChanged = this.game.applyAction({ apply: effect });
    notifications.showMessage(hasChanged ? describeEffect(effect) : "That finds nothing here");
  }

  /** Discards the results after an action. The list of available steps is recomputed instead. */
  invalidateResults(): void {
    const isListing = this.tab === "Steps" && this.stepList !== undefined;
    if (isListing) void this.listSteps("available");
    else this.closeResults();
  }

  #setScene(scene: Scene, index: number, isLast: boolean): void {
    this.scene = scene;
    this.sceneIndex = index;
    this.isLast = isLast;
    this.branchIndex = undefined;
  }
}

function describeEffect({ place, remove }: Effect): string {
  const countDistinct = (candidates: Effect["place"]): number =>
    Object.keys(Object.groupBy(candidates, ({ cell, digit }) => `${cell}=${digit}`)).length;
  const placed = place.length ? [`placed ${formatCount(countDistinct(place), "digit")}`] : [];
  const removed = remove.length
    ? [`removed ${formatCount(countDistinct(remove), "candidate")}`]
    : [];
  return [...placed, ...removed].join(" and ");
}
