// The page's handle on the worker, and the two canvases that the worker draws on.

import { wrap } from "comlink";
import type { Inputs, Studio } from "./protocol.ts";
import { attempt } from "./store.ts";

export const worker = new Worker(new URL("./worker/main.ts", import.meta.url), { type: "module" });
export const studio = wrap<Studio>(worker);

export const worldCanvas = document.createElement("canvas");
export const overlayCanvas = document.createElement("canvas");

export function send<Op extends keyof Inputs>(op: Op, input: Inputs[Op]): void {
  attempt(studio.input(op, input));
}
