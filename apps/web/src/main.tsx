import { proxy, transfer } from "comlink";
import { createRoot } from "react-dom/client";
import { followBack } from "./back.ts";
import { acceptFiles, chooseFile, downloadScene, downloadWorld, followLink } from "./files.ts";
import { followKeyboard } from "./keyboard.ts";
import { places } from "./places.ts";
import { messageOf, type News, type PageWant } from "./protocol.ts";
import { toggleRecording } from "./recording.ts";
import { current, update } from "./store.ts";
import { isAtRisk, mention, overlayCanvas, studio, worker, worldCanvas } from "./studio.ts";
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

// A browser that refuses one of the last two loses nothing by it.
const wants: Record<PageWant, () => void> = {
  chooseFile,
  download: downloadWorld,
  downloadScene,
  toggleRecording,
  emptyClipboard: () => void navigator.clipboard?.writeText("").catch(() => undefined),
  persist: () => void navigator.storage?.persist().catch(() => undefined),
};

function hear({ want, ...news }: News): void {
  if (want) return wants[want]();
  const { description } = news;
  if (description && description.preferences !== current().description?.preferences) {
    withStorage((storage) => storage.setItem(preferencesKey, description.preferences));
    document.documentElement.style.setProperty("--scale", String(description.interfaceScale));
  }
  if (description && description.title !== current().description?.title)
    document.title = `Alluvium: ${description.title}`;
  update(news);
}

function followVisibility(): void {
  const tell = (): void => mention("hidden", { hidden: document.hidden });
  document.addEventListener("visibilitychange", tell);
  tell();
  addEventListener("beforeunload", (event) => {
    if (isAtRisk()) event.preventDefault();
  });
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
    touch: navigator.maxTouchPoints > 0,
    backend: new URLSearchParams(location.search).get("backend"),
  };
  const crashed = new Promise<never>((_, reject) =>
    worker.addEventListener("error", (event) =>
      reject(new Error(event.message ?? "Its worker could not be loaded.")),
    ),
  );
  const machine = await Promise.race([
    studio.start(transfer(options, [world, overlay]), proxy(hear), proxy(places)),
    crashed,
  ]);
  update({ machine });
  followVisibility();
  await followLink().catch((error) => mention("tell", { notice: messageOf(error) }));
  await studio.begin();
  followBack();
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
      started.then(() => studio.openFile(new Blob([sceneText]), "scene", true)),
    open: (file: Blob) =>
      started.then(() => studio.openFile(file, file instanceof File ? file.name : "file", true)),
    save: () => started.then(() => studio.save("script")),
    tick: (count = 1) => started.then(() => studio.tick(count)),
    summary: () => started.then(() => studio.summary()),
  },
});
