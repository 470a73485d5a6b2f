// The service worker: it precaches the files of one build and serves them cache-first.
/* global FILES, VERSION, self, caches, fetch */

// The scope separates the caches of deployments under different paths of one origin.
const CACHE_PREFIX = `ninefold ${self.registration.scope} `;

async function precacheFiles() {
  const cache = await caches.open(CACHE_PREFIX + VERSION);
  await cache.addAll(FILES.map((file) => new self.Request(file, { cache: "no-cache" })));
  await self.skipWaiting();
}

async function deleteStaleCaches() {
  const staleNames = (await caches.keys()).filter(
    (name) => name.startsWith(CACHE_PREFIX) && name !== CACHE_PREFIX + VERSION,
  );
  await Promise.all(staleNames.map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** @param {Request} request */
async function serveFromCache(request) {
  const url = request.url.replace(/\/index\.html\b/, "/");
  const options = { cacheName: CACHE_PREFIX + VERSION, ignoreSearch: true, ignoreVary: true };
  return (await caches.match(url, options)) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(precacheFiles()));
self.addEventListener("activate", (event) => event.waitUntil(deleteStaleCaches()));
self.addEventListener("fetch", (event) => event.respondWith(serveFromCache(event.request)));
