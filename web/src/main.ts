import { mount } from "svelte";
import App from "./App.svelte";
import "./app.css";
import { loadEngine } from "./engine/load";

try {
  await loadEngine();
  mount(App, { target: document.body });
} catch (error) {
  document.body.textContent = `Ninefold could not start. It needs a browser with WebAssembly and SIMD. ${error}`;
}

// Service workers require a secure context. Elsewhere the page works, but not offline.
if (import.meta.env.PROD && isSecureContext) void navigator.serviceWorker.register("offline.js");
