// The worker: it holds the engine and both canvases, and answers the page.

import { expose, type Remote } from "comlink";
import {
  messageOf,
  type Machine,
  type News,
  type Places,
  type StartOptions,
  type Studio,
} from "../protocol.ts";
import { Engine } from "./engine.ts";
import type { Backend } from "./gpu/backend.ts";
import { GpuHost } from "./gpu/imports.ts";
import { WebGl } from "./gpu/webgl.ts";
import { WebGpu } from "./gpu/webgpu.ts";
import { openFile } from "./opening.ts";
import { OverlayPainter } from "./overlay.ts";
import { Painter } from "./painter.ts";
import { toImage, toPng } from "./pictures.ts";
import { Player } from "./player.ts";
import { readRecord } from "./records.ts";
import { packSave } from "./saves.ts";
import { Storage } from "./storage.ts";

/** Each takes three workers, which all load before the first frame. */
const mostThreads = 6;

let engine: Engine;
let gpu: GpuHost;
let player: Player;
let painter: Painter;
let pageIsHidden = false;

const notify = (notice: string): void => player.notify(notice);

async function openGpu(canvas: OffscreenCanvas): Promise<Backend> {
  const backend = (await WebGpu.open(canvas, notify)) ?? WebGl.open(canvas);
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

async function outliveLosses(canvas: OffscreenCanvas): Promise<never> {
  for (;;) {
    await gpu.backend.lost;
    painter.enabled = false;
    engine.ask("hidden", { hidden: true });
    player.wake(true);
    const backend = await openGpu(canvas);
    // A turn that is under way must end on the old one.
    await Promise.all([engine.whenFree(() => gpu.replace(backend)), engine.run("renewDevice", {})]);
    engine.ask("hidden", { hidden: pageIsHidden });
    painter.enabled = true;
    notify("The GPU was reset, and is back.");
  }
}

async function start(
  options: StartOptions,
  listen: (news: News) => void,
  places: Places,
): Promise<Machine> {
  gpu = new GpuHost(await openGpu(options.world));
  engine = await loadEngine(options.engineFolder);
  const { api, largestSide } = gpu.backend;
  engine.start(api === "WebGPU", options.touch, options.backend);
  engine.ask("preferences", {}, new TextEncoder().encode(options.preferences));
  const overlay = new OverlayPainter(options.overlay, engine);
  painter = new Painter(engine, gpu, options.world, overlay, (draw) => player.inFrame(draw));
  const storage = new Storage(engine, places as unknown as Remote<Places>, notify);
  player = new Player(
    engine,
    storage,
    () => painter.askForFrame(),
    (news) => void listen(news),
  );
  outliveLosses(options.world).catch((error) =>
    notify(`The GPU is gone; reload the page to go on. ${messageOf(error)}`),
  );
  return { graphics: api, threads: engine.threads, largestSide };
}

function acted<Result>(result: Result): Result {
  player.wake(true);
  return result;
}

const studio: Studio = {
  start,
  begin() {
    engine.ask("begin", {});
    return acted(player.ready);
  },
  resize(width, height, scale) {
    painter.size = { width, height, scale };
    acted(engine.ask("canvas", painter.size));
  },
  input(op, input, number) {
    if ("hidden" in input) pageIsHidden = input.hidden;
    player.lastInput = number ?? player.lastInput;
    try {
      return engine.ask(op, input as never).value;
    } finally {
      player.wake(!("event" in input && (input.event === "move" || input.event === "pinch")));
    }
  },

  gallery: () => engine.ask("gallery", {}).value,
  sceneThumbnail: async (name) =>
    toPng(await gpu.backend.readPicture(gpu.find((await engine.run("thumbnail", { name })).value))),
  async keptThumbnail(key) {
    const png = await readRecord("thumbnails", key);
    return png && new Blob([png], { type: "image/png" });
  },
  async importPicture() {
    const { value, bytes } = engine.ask("importPicture", {});
    return value && toPng(toImage(value, bytes));
  },
  openFile: async (file, name, scripted) => acted(await openFile(engine, file, name, scripted)),
  async save(purpose) {
    const world = acted(await engine.run("capture", { forFile: purpose === "file" })).value;
    return (await packSave(engine, world, purpose !== "link")).file;
  },
  sceneText: async () => acted(await engine.run("sceneText", {})).value,

  tick: async (count) => void acted(await engine.run("advance", { count })),
  async summary() {
    const { value } = await engine.run("summary", {});
    player.wake(false);
    return value;
  },
};

expose(studio);
