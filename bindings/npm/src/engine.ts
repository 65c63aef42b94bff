// Starting the WebAssembly module, and calling into it.

import start, { type Engines, type Held } from "./engines.js";
import { AlluviumError } from "./errors.ts";

interface Node {
  getBuiltinModule?(name: "fs"): { readFileSync(file: URL): Uint8Array };
}

let starting: Promise<void> | undefined;
let engines: Engines | undefined;

async function readModule(url: URL | string): Promise<ArrayBuffer | Uint8Array> {
  const disk = (globalThis as { process?: Node }).process?.getBuiltinModule?.("fs");
  if (disk && url instanceof URL && url.protocol === "file:") return disk.readFileSync(url);
  const response = await fetch(url);
  if (!response.ok)
    throw new AlluviumError("unreadable_file", `${String(url)}: HTTP status ${response.status}`);
  return response.arrayBuffer();
}

/** Whatever makes a world does this first. Call it before that only if `engines.wasm` has moved. */
export function init(wasm: URL | string = new URL("engines.wasm", import.meta.url)): Promise<void> {
  return (starting ??= readModule(wasm)
    .then(async (wasmBinary) => void (engines = await start({ wasmBinary })))
    .catch((error: unknown) => {
      starting = undefined;
      throw error;
    }));
}

/** @internal */
export function call<Result>(self: Held | null, name: string, ...values: unknown[]): Result {
  if (!engines)
    throw new AlluviumError("usage", "make a world with load, createSand or createFluid");
  const { value, code, message = "" } = engines.call(self, name, values);
  if (code === undefined) return value as Result;
  throw code === "type" ? new TypeError(message) : new AlluviumError(code, message);
}

/** Something in the module's memory. The garbage collector frees that too, but in its own time. */
export class Holder {
  #held: Held | null;

  /** @internal */
  constructor(held: Held) {
    this.#held = held;
  }

  /** Frees its memory now. After that, using it throws. */
  dispose(): void {
    this.#held?.delete();
    this.#held = null;
  }

  /** @internal */
  get held(): Held {
    if (!this.#held) throw new AlluviumError("stale_handle", "it has been disposed of");
    return this.#held;
  }

  /** @internal */
  call<Result = void>(name: string, ...values: unknown[]): Result {
    return call(this.held, name, ...values.map((one) => (one instanceof Holder ? one.held : one)));
  }
}
