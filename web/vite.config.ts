import { svelte } from "@sveltejs/vite-plugin-svelte";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

/** Emits the service worker, prefixed with this build's file list and a hash as its version. */
function createServiceWorkerPlugin(): Plugin {
  return {
    name: "offline",
    generateBundle(_, bundle): void {
      const assetFiles = Object.keys(bundle).filter((name) => name.startsWith("assets/"));
      const files = ["./", ...readdirSync("public"), ...assetFiles];
      const hash = createHash("sha256").update(files.join()).update(readFileSync("index.html"));
      const preamble = `const FILES = ${JSON.stringify(files)}, VERSION = "${hash.digest("hex")}";\n`;
      const source = preamble + readFileSync("src/offline.js", "utf8");
      this.emitFile({ type: "asset", fileName: "offline.js", source });
    },
  };
}

export default defineConfig({ base: "./", plugins: [svelte(), createServiceWorkerPlugin()] });
