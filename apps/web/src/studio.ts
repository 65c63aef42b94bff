// The page's handle on the worker, and the two canvases that the worker draws on.

import { wrap } from "comlink";
import { messageOf, type Inputs, type Studio } from "./protocol.ts";
import { current, update } from "./store.ts";

export const worker = new Worker(new URL("./worker/main.ts", import.meta.url), { type: "module" });
export const studio = wrap<Studio>(worker);

export const worldCanvas = document.createElement("canvas");
export const overlayCanvas = document.createElement("canvas");

/** What goes wrong becomes a notice. */
export function attempt(work: Promise<unknown>): void {
  work
    .catch((error) => studio.input("tell", { notice: messageOf(error) }))
    .catch((error) => update({ failure: messageOf(error) }));
}

/** For an input that cannot change a world. */
export function mention<Op extends keyof Inputs>(op: Op, input: Inputs[Op]): void {
  attempt(studio.input(op, input));
}

let lastInput = 0;

/** The answer is what a slider is to read. */
export const ask = <Op extends keyof Inputs>(op: Op, input: Inputs[Op]): Promise<string | null> =>
  studio.input(op, input, ++lastInput);

export const send = <Op extends keyof Inputs>(op: Op, input: Inputs[Op]): void =>
  attempt(ask(op, input));

/** Whether the session has said so, or has yet to say what the last input did. */
export function isAtRisk(): boolean {
  const { atRisk = false, input = 0 } = current().risk ?? {};
  return atRisk || input < lastInput;
}
