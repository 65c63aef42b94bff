// The service worker. It keeps one build whole, and serves that when there is no network.

export {};
declare const self: ServiceWorkerGlobalScope;
declare const BUILD: { version: string; engineFolder: string; files: string[] };

// Another copy of the site may be under another path of the same host.
const prefix = `alluvium ${self.registration.scope} `;
const cacheName = prefix + BUILD.version;

async function keepBuild(): Promise<void> {
  const engine = `${BUILD.engineFolder}/${new URL(location.href).searchParams.get("engine")}`;
  const cache = await caches.open(cacheName);
  await cache.addAll([
    new Request("./", { cache: "no-cache" }),
    ...BUILD.files,
    `${engine}.js`,
    `${engine}.wasm`,
  ]);
  await self.skipWaiting();
}

/**
 * Open pages are not claimed. They have all their files, and in Firefox a claim of an isolated page's
 * workers hangs for a minute, during which a reload fails.
 */
async function dropOthers(): Promise<void> {
  const others = (await caches.keys()).filter(
    (name) => name.startsWith(prefix) && name !== cacheName,
  );
  await Promise.all(others.map((name) => caches.delete(name)));
}

/** The page comes from the network if it can, so that a new build shows at once. */
async function respond(request: Request): Promise<Response> {
  const cache = await caches.open(cacheName);
  if (request.mode !== "navigate")
    return (await cache.match(request, { ignoreVary: true })) ?? fetch(request);
  return fetch(request).catch(async () => (await cache.match("./")) ?? Response.error());
}

self.addEventListener("install", (event) => event.waitUntil(keepBuild()));
self.addEventListener("activate", (event) => event.waitUntil(dropOthers()));
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});
