// The browser interface of `cargo xtask bench interfaces`: times the workers' engine calls.

import { expect, test } from "@playwright/test";
import { readFileSync } from "node:fs";
import type { WorkerRequest } from "../src/engine/protocol";

interface BenchmarkRow {
  jobs: WorkerRequest[];
  /** The reply of the native build to each of `jobs`. */
  replies: string[];
  calls: number;
  rounds: number;
}

/** Runs in the page. Returns the replies, and the seconds per call of the fastest round. */
async function measureRow(row: Omit<BenchmarkRow, "replies">): Promise<[string[], number]> {
  const url = new URL("wasm/ninefold_wasm.js", location.href).href;
  const wasm = await import(url);
  await wasm.default({ module_or_path: url.replace(".js", "_bg.wasm") });
  const engine = new wasm.Engine();
  const runJob = ([method, args]: WorkerRequest): string => engine[method](...args);
  /** Repeats the jobs for at least `minDurationMs`, because the clock has steps of 0.1 ms. */
  const measureRound = (minDurationMs: number): number => {
    const start = performance.now();
    for (let passCount = 1; ; passCount++) {
      row.jobs.forEach(runJob);
      const elapsedMs = performance.now() - start;
      if (elapsedMs >= minDurationMs) return elapsedMs / 1000 / passCount / row.calls;
    }
  };
  const replies = row.jobs.map(runJob);
  // Warm up, so that the JIT has tiered up the module.
  measureRound(150);
  return [replies, Math.min(...Array.from({ length: row.rounds }, () => measureRound(10)))];
}

test("time the engine's methods", async ({ page }) => {
  test.setTimeout(0);
  await page.route("**/wasm/*", (route) =>
    route.fulfill({ path: `src/engine/wasm/${route.request().url().split("/").pop()}` }),
  );
  await page.goto("icon.svg");
  const rows: BenchmarkRow[] = JSON.parse(readFileSync(process.env.NINEFOLD_ROWS ?? "", "utf8"));
  const times: number[][] = [];
  for (const { replies: expectedReplies, ...row } of rows) {
    if (row.jobs.length === 0) {
      times.push([]);
      continue;
    }
    const [replies, seconds] = await page.evaluate(measureRow, row);
    expect(replies).toEqual(expectedReplies);
    times.push([seconds]);
  }
  console.log("times:", JSON.stringify(times));
});
