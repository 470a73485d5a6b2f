import { defineConfig } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The system's Chromium. Without one, Playwright uses its own, which `cargo xtask` fetches. */
function findChromium(): string | undefined {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const directories = (process.env.PATH ?? "").split(delimiter);
  const paths = names.flatMap((name) => directories.map((directory) => join(directory, name)));
  return process.env.NINEFOLD_CHROMIUM ?? paths.find((path) => existsSync(path));
}

// Serving from a sub-path checks that the build uses only relative URLs.
const [PORT, BASE] = [4183, "/some/where/"];
const baseURL = `http://127.0.0.1:${PORT}${BASE}`;

export default defineConfig({
  testDir: "tests",
  reporter: "list",
  workers: 2,
  fullyParallel: true,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  projects: [
    { name: "flows", testMatch: "*.spec.ts" },
    { name: "bench", testMatch: "bench.ts" },
  ],
  webServer: {
    command: `npm run serve -- --port ${PORT} --strictPort --base ${BASE}`,
    url: baseURL,
  },
  use: {
    baseURL,
    viewport: { width: 1280, height: 800 },
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: {
      executablePath: findChromium(),
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
      ],
    },
  },
});
