// The Web Worker's entry point. The first message is the compiled module. Each later message is a
// `WorkerRequest`, and gets one `WorkerResponse`.

import { getErrorMessage } from "../formatting";
import type { WorkerResponse, WorkerRequest } from "./protocol";
import { Engine, initSync } from "./wasm/ninefold_wasm";

function handleRequest(engine: Engine, [method, args]: WorkerRequest): WorkerResponse {
  try {
    return { result: Reflect.apply(engine[method], engine, args) };
  } catch (error) {
    // A trap leaves the instance unusable. Rethrowing makes `WorkerClient` replace this worker.
    if (error instanceof WebAssembly.RuntimeError) throw error;
    return { error: getErrorMessage(error) };
  }
}

onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>): void => {
  initSync({ module });
  const engine = new Engine();
  onmessage = ({ data }: MessageEvent<WorkerRequest>): void =>
    postMessage(handleRequest(engine, data));
};
