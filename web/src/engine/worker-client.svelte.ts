import { notifications } from "../state/notifications.svelte";
import { compiledModule } from "./load";
import type { WorkerResponse, WorkerRequest, EngineResults } from "./protocol";
import type { Engine } from "./wasm/ninefold_wasm";
import EngineWorker from "./worker?worker&inline";

/** How long a superseded job may keep running, which avoids spawning a new worker. */
const CANCEL_GRACE_PERIOD_MS = 250;

/**
 * An RPC client of one worker. It runs one job at a time; a new job supersedes the previous one.
 */
export class WorkerClient {
  /** Whether a job's result is awaited. */
  isBusy = $state(false);
  #worker: Worker | undefined;
  #pendingResponse: PromiseWithResolvers<WorkerResponse | undefined> | undefined;
  #latestRequestId = 0;

  /**
   * Resolves to `undefined` if the job was superseded or cancelled, or failed with a notification.
   */
  async runJob<Method extends keyof EngineResults>(
    method: Method,
    ...args: Parameters<Engine[Method]>
  ): Promise<EngineResults[Method] | undefined> {
    const requestId = ++this.#latestRequestId;
    this.isBusy = true;
    await this.#abortPendingJob(requestId);
    const response =
      requestId === this.#latestRequestId ? await this.#sendRequest([method, args]) : undefined;
    if (requestId !== this.#latestRequestId) return;
    this.isBusy = false;
    if (response && "error" in response) notifications.showMessage(response.error);
    return response && "result" in response ? JSON.parse(response.result) : undefined;
  }

  cancelJob(): void {
    this.isBusy = false;
    void this.#abortPendingJob(++this.#latestRequestId);
  }

  async #abortPendingJob(requestId: number): Promise<void> {
    if (!this.#pendingResponse) return;
    await Promise.race([
      this.#pendingResponse.promise,
      new Promise((resolve) => setTimeout(resolve, CANCEL_GRACE_PERIOD_MS)),
    ]);
    if (requestId === this.#latestRequestId && this.#pendingResponse) this.#terminateWorker();
  }

  #sendRequest(request: WorkerRequest): Promise<WorkerResponse | undefined> {
    this.#pendingResponse = Promise.withResolvers();
    (this.#worker ??= this.#spawnWorker()).postMessage(request);
    return this.#pendingResponse.promise;
  }

  #spawnWorker(): Worker {
    const worker = new EngineWorker();
    worker.onmessage = ({ data }: MessageEvent<WorkerResponse>): void =>
      this.#resolvePendingResponse(data);
    worker.onerror = (): void =>
      this.#terminateWorker({ error: "the engine stopped unexpectedly" });
    worker.postMessage(compiledModule);
    return worker;
  }

  #terminateWorker(response?: WorkerResponse): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#resolvePendingResponse(response);
  }

  #resolvePendingResponse(response?: WorkerResponse): void {
    this.#pendingResponse?.resolve(response);
    this.#pendingResponse = undefined;
  }
}
