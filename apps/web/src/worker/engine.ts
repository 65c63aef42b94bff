// The WebAssembly module, and how requests get into it.

import type { Questions, Tasks } from "./requests.ts";

interface Exports {
  memory?: WebAssembly.Memory;
  engine_start(threads: number, webgpu: number, touch: number, backend: number): void;
  engine_reserve(channel: number, bytes: number): number;
  engine_answer: (channel: number, jsonBytes: number) => number;
}

/** JavaScript promise integration, with which the module can wait for the GPU. */
const waiting = WebAssembly as Partial<{
  Suspending: new (wait: (...numbers: number[]) => unknown) => WebAssembly.ImportValue;
  promising(
    call: Exports["engine_answer"],
  ): (channel: number, jsonBytes: number) => Promise<number>;
}>;

/** In the order of `studio::Backend`. */
const backends = ["auto", "cpu", "gpu"];

export type Imports = Record<string, (...numbers: number[]) => unknown>;

export interface Answer<Value> {
  value: Value;
  bytes: Uint8Array<ArrayBuffer>;
}

const none = new Uint8Array();
const [questionChannel, taskChannel] = [0, 1];

export class Engine {
  private lastTask: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly exports: Exports,
    private readonly memory: WebAssembly.Memory,
    readonly threads: number,
  ) {}

  /** `imports` gets a way to the memory, whose buffer is another after each growth. */
  static async load(
    folder: string,
    threads: number,
    imports: (heap: () => ArrayBufferLike) => Imports,
  ): Promise<Engine> {
    const base = `${folder}/${threads > 1 ? "threads" : "single"}`;
    const [{ default: factory }, module] = await Promise.all([
      import(/* @vite-ignore */ `${base}.js`) as Promise<{
        default: (options: object) => Promise<unknown>;
      }>,
      // Not streamed, since that needs the host to know the file's type.
      fetch(`${base}.wasm`).then(async (response) =>
        WebAssembly.compile(await response.arrayBuffer()),
      ),
    ]);
    let engine: Engine | undefined;
    await new Promise((resolve, reject) => {
      const instantiateWasm = (
        all: { env: WebAssembly.ModuleImports },
        done: (...made: unknown[]) => void,
      ): void => {
        Object.assign(
          all.env,
          imports(() => engine!.memory.buffer),
        );
        for (const name of ["host_read_buffer", "host_keep_pace"]) {
          if (waiting.Suspending)
            all.env[name] = new waiting.Suspending(all.env[name] as Imports[string]);
        }
        WebAssembly.instantiate(module, all).then((instance) => {
          const exports = instance.exports as unknown as Exports;
          engine = new Engine(
            exports,
            exports.memory ?? (all.env.memory as WebAssembly.Memory),
            threads,
          );
          done(instance, module);
        }, reject);
      };
      // A helper must be there before it is needed, and three worlds can be alive at once.
      factory({ instantiateWasm, helpers: 3 * (threads - 1) }).then(resolve, reject);
    });
    return engine!;
  }

  /** `backend` is where the user wants a fluid solved, if anywhere. */
  start(webgpu: boolean, touch: boolean, backend: string | null): void {
    const choice = backends.indexOf(waiting.Suspending ? (backend ?? "auto") : "cpu");
    this.exports.engine_start(this.threads, Number(webgpu), Number(touch), Math.max(choice, 0));
  }

  ask<Op extends keyof Questions>(
    op: Op,
    request: Questions[Op][0],
    payload: Uint8Array = none,
  ): Answer<Questions[Op][1]> {
    const jsonBytes = this.write(questionChannel, { op, ...request }, payload);
    return this.read(this.exports.engine_answer(questionChannel, jsonBytes));
  }

  run<Op extends keyof Tasks>(
    op: Op,
    request: Tasks[Op][0],
    payload: Uint8Array = none,
  ): Promise<Answer<Tasks[Op][1]>> {
    return this.whenFree(async () => {
      const jsonBytes = this.write(taskChannel, { op, ...request }, payload);
      const answer = waiting.promising?.(this.exports.engine_answer) ?? this.exports.engine_answer;
      return this.read<Tasks[Op][1]>(await answer(taskChannel, jsonBytes));
    });
  }

  /** After the tasks that are waiting, and before any that come later. */
  whenFree<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const task = this.lastTask.then(work);
    this.lastTask = task.catch(() => undefined);
    return task;
  }

  private write(channel: number, request: object, payload: Uint8Array): number {
    const json = new TextEncoder().encode(JSON.stringify(request));
    const address = this.exports.engine_reserve(channel, json.length + payload.length);
    if (address === 0) throw new Error("There is not enough memory for that.");
    const heap = new Uint8Array(this.memory.buffer);
    heap.set(json, address);
    heap.set(payload, address + json.length);
    return json.length;
  }

  private read<Value>(address: number): Answer<Value> {
    const places = new Uint32Array(this.memory.buffer, address, 4);
    const copy = (at: number): Uint8Array<ArrayBuffer> =>
      new Uint8Array(this.memory.buffer, places[at], places[at + 1]).slice();
    const { value, error } = JSON.parse(new TextDecoder().decode(copy(0))) as {
      value: Value;
      error?: string;
    };
    if (error !== undefined) throw new Error(error);
    return { value, bytes: copy(2) };
  }
}
