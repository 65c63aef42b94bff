import { proxy, transfer } from "comlink";
import { createRoot } from "react-dom/client";
import { acceptFiles, followLink } from "./files.ts";
import { followKeyboard } from "./keyboard.ts";
import { messageOf, type News } from "./protocol.ts";
import { attempt, current, subscribe, update } from "./store.ts";
import { overlayCanvas, studio, worker, worldCanvas } from "./studio.ts";
import { App } from "./ui/App.tsx";
import "./ui/style.css";

declare const ENGINE_FOLDER: string;

const preferencesKey = "alluvium settings";

/** A browser may forbid it; the settings then last for this visit. */
function withStorage<Result>(work: (storage: Storage) => Result): Result | undefined {
  try {
    return work(localStorage);
  } catch {
    return undefined;
  }
}

function hear(news: News): void {
  const { description, name } = news;
  if (description && description.preferences !== current().description?.preferences) {
    withStorage((storage) => storage.setItem(preferencesKey, description.preferences));
    document.documentElement.style.fontSize = `${87.5 * description.interfaceScale}%`;
  }
  if (name) document.title = `Alluvium: ${name}`;
  update(news);
}

function suspendWhenCovered(): void {
  let suspended = false;
  const check = (): void => {
    const { dialog, description, lacksFluid } = current();
    const covered =
      document.hidden ||
      dialog === "gallery" ||
      Boolean(description?.picture) ||
      Boolean(lacksFluid);
    if (covered !== suspended) attempt(studio.suspend((suspended = covered)));
  };
  subscribe(check);
  document.addEventListener("visibilitychange", () => {
    check();
    if (document.hidden) attempt(studio.keepNow());
  });
}

/** A link's world; or else the last that was worked on; or else the opening scene. */
async function openFirstWorld(): Promise<void> {
  const reported = (error: unknown): false => {
    update({ notice: messageOf(error) });
    return false;
  };
  if (await followLink().catch(reported)) return;
  const [latest] = await studio.keptWorlds();
  if (latest && (await studio.openKept(latest.key).catch(reported)) !== false) return;
  await studio.show("sand");
}

async function start(): Promise<void> {
  const [world, overlay] = [
    worldCanvas.transferControlToOffscreen(),
    overlayCanvas.transferControlToOffscreen(),
  ];
  const options = {
    world,
    overlay,
    engineFolder: new URL(ENGINE_FOLDER, document.baseURI).href,
    preferences: withStorage((storage) => storage.getItem(preferencesKey)) ?? "",
    backend: new URLSearchParams(location.search).get("backend"),
  };
  const crashed = new Promise<never>((_, reject) =>
    worker.addEventListener("error", (event) =>
      reject(new Error(event.message ?? "Its worker could not be loaded.")),
    ),
  );
  const machine = await Promise.race([
    studio.start(transfer(options, [world, overlay]), proxy(hear)),
    crashed,
  ]);
  update({ machine });
  suspendWhenCovered();
  await openFirstWorld();
  followKeyboard();
  acceptFiles();
  // Without one, as on plain HTTP, the app only needs the network.
  navigator.serviceWorker
    ?.register(`offline.js?engine=${machine.threads > 1 ? "threads" : "single"}`)
    .catch(() => undefined);
}

const started = start();
started.catch((error) => update({ failure: messageOf(error) }));
createRoot(document.getElementById("app")!).render(<App />);

// For scripts; docs/web.md describes it.
Object.assign(window, {
  alluvium: {
    load: (sceneText: string) =>
      started.then(() => studio.openText(sceneText)).then(() => update({ lacksFluid: false })),
    open: (file: Blob) =>
      started.then(() => studio.openFile(file, file instanceof File ? file.name : "file", true)),
    save: () => started.then(() => studio.save(true)),
    tick: (count = 1) => started.then(() => studio.tick(count)),
    summary: () => started.then(() => studio.summary()),
  },
});
