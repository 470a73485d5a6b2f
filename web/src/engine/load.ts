import type { Level, TechniqueInfo } from "./wasm/types";
import init, * as wasm from "./wasm/ninefold_wasm";
import url from "./wasm/ninefold_wasm_bg.wasm?url";

/** The WebAssembly module, compiled once and shared with every worker. */
export let compiledModule: WebAssembly.Module;
export let catalogue: { levels: Level[]; techniques: TechniqueInfo[] };

export async function loadEngine(): Promise<void> {
  // `compileStreaming` fails on a server that does not send the MIME type `application/wasm`.
  compiledModule = await WebAssembly.compile(await (await fetch(url)).arrayBuffer());
  await init({ module_or_path: compiledModule });
  const techniques: TechniqueInfo[] = JSON.parse(wasm.listTechniques());
  catalogue = { levels: [...new Set(techniques.map((technique) => technique.level))], techniques };
}
