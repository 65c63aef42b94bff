// The module that Emscripten makes of bindings/npm/module.cpp.

export interface Held {
  delete(): void;
}

export interface Engines {
  call(
    self: Held | null,
    name: string,
    values: unknown[],
  ): { value?: unknown; code?: string; message?: string };
}

export default function start(options: { wasmBinary: ArrayBuffer | Uint8Array }): Promise<Engines>;
