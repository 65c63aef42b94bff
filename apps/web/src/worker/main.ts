// The worker: it holds the engine and both canvases, and answers the page.

import { expose } from "comlink";
import { messageOf, type Machine, type News, type StartOptions, type Studio } from "../protocol.ts";
import { Documents } from "./documents.ts";
import { Engine } from "./engine.ts";
import type { Backend } from "./gpu/backend.ts";
import { GpuHost } from "./gpu/imports.ts";
import { WebGl } from "./gpu/webgl.ts";
import { WebGpu } from "./gpu/webgpu.ts";
import { OverlayPainter } from "./overlay.ts";
import { toImage, toPng } from "./pictures.ts";
import { Player } from "./player.ts";
import { packSave } from "./saves.ts";
import { keptWorlds } from "./shelf.ts";

/** Each takes three workers, which all load before the first frame. */
const mostThreads = 6;

let engine: Engine;
let gpu: GpuHost;
let player: Player;
let documents: Documents;

async function openGpu(canvas: OffscreenCanvas, tell: (news: News) => void): Promise<Backend> {
  const backend = (await WebGpu.open(canvas, (notice) => tell({ notice }))) ?? WebGl.open(canvas);
  if (!backend)
    throw new Error("Alluvium needs WebGPU or WebGL2, and this browser offers neither.");
  return backend;
}

function loadEngine(folder: string): Promise<Engine> {
  const load = (threads: number): Promise<Engine> =>
    Engine.load(folder, threads, (heap) => gpu.imports(heap));
  if (!crossOriginIsolated) return load(1);
  // Threads need all 2 GiB of their shared memory set aside at once, which a phone may refuse.
  return load(Math.min(Math.max(navigator.hardwareConcurrency, 2), mostThreads)).catch(() =>
    load(1),
  );
}

async function outliveLosses(canvas: OffscreenCanvas, tell: (news: News) => void): Promise<never> {
  for (;;) {
    await gpu.backend.lost;
    player.setPlaying(false);
    const backend = await openGpu(canvas, tell);
    // A turn that is under way must end on the old one.
    await Promise.all([engine.whenFree(() => gpu.replace(backend)), engine.run("renewDevice", {})]);
    player.setPlaying(true);
    tell({ notice: "The GPU was reset, and is back." });
  }
}

async function start(options: StartOptions, listen: (news: News) => void): Promise<Machine> {
  const tell = (news: News): void => void listen(news);
  gpu = new GpuHost(await openGpu(options.world, tell));
  engine = await loadEngine(options.engineFolder);
  const { api, largestSide } = gpu.backend;
  engine.start(api === "WebGPU", options.backend);
  try {
    engine.ask("preferences", {}, new TextEncoder().encode(options.preferences));
  } catch (error) {
    tell({ notice: messageOf(error) });
  }
  player = new Player(
    engine,
    gpu,
    options.world,
    new OverlayPainter(options.overlay, engine),
    tell,
  );
  documents = new Documents(engine, tell, () => {
    player.way = [0, 0, 0];
    player.setPlaying(true);
  });
  outliveLosses(options.world, tell).catch((error) =>
    tell({ notice: `The GPU is gone; download your world, and reload. ${messageOf(error)}` }),
  );
  return { graphics: api, threads: engine.threads, largestSide };
}

function acted<Result>(result: Result): Result {
  player.wake(true);
  documents.keepSoon();
  return result;
}

const studio: Studio = {
  start,
  resize: (width, height, scale) => player.resize(width, height, scale),
  suspend: (suspended) => player.suspend(suspended),
  input(op, input) {
    if (!documents.shown) return;
    engine.ask(op, input as never);
    if ("x" in input) player.pointer = input;
    if ("event" in input && (input.event === "move" || input.event === "pinch")) player.wake(false);
    else acted(null);
  },
  operate: (operation) => acted(engine.ask("operate", operation).value),
  fly(way) {
    if (documents.shown === "fluid") player.way = way;
    player.wake(false);
  },

  gallery: () => engine.ask("gallery", {}).value,
  thumbnail: async (name) =>
    toPng(await gpu.backend.readPicture(gpu.find((await engine.run("thumbnail", { name })).value))),
  show: (kind) => documents.show(kind),
  openScene: (name) => documents.load({ name, form: "builtIn", paused: false }),
  openText: (text) =>
    documents.load({ name: "scene", form: "scene", paused: true }, new TextEncoder().encode(text)),
  openFile: (file, name, paused = false) => documents.openFile(file, name, paused),
  materialDraft: (isNew) => engine.ask("materialDraft", { isNew }).value,
  applyDraft: (text) => acted(engine.ask("applyDraft", {}, new TextEncoder().encode(text)).value),
  async importPicture() {
    const { value, bytes } = engine.ask("importPicture", {});
    return value && toPng(toImage(value, bytes));
  },
  endImport: (use) => documents.endImport(use),
  save: async (withThumbnail) =>
    (await packSave(engine, documents.shown ?? "sand", withThumbnail)).file,
  keptWorlds: () => keptWorlds().catch(() => []),
  openKept: (key) => documents.openKept(key),
  keepNow: () => documents.keepNow(),

  tick: async (count) => void acted(await engine.run("advance", { count })),
  summary: async () => (await engine.run("summary", {})).value,
};

expose(studio);
