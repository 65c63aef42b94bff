// What stands behind src/gpu in a browser. The enumerations are those of gpu.hpp and host.hpp.

import type { Box } from "../requests.ts";

export const Format = { rgba8: 0, bgra8: 1, rg8Uint: 2, rgba16Float: 4 } as const;
export const BufferUse = { uniform: 0, storage: 3 } as const;
export const Blend = { none: 0, alpha: 1, add: 2 } as const;
export const Command = { use: 0, clip: 1, draw: 2, dispatch: 3, clear: 4, copy: 5 } as const;

export interface TextureDef {
  width: number;
  height: number;
  format: number;
  layers: number;
  target: boolean;
}

/** With no fragment function, it computes. */
export interface PipelineDef {
  wgsl: string;
  first: string;
  fragment: string;
  target: number;
  blend: number;
  depth: boolean;
}

/** A command, and its four numbers. */
export type Step = [number, ...Box];
export type Find = <Kind>(object: number) => Kind;

/** Its objects are opaque to all else. Bytes are lent from the module's memory for the call. */
export interface Backend<Texture = unknown, Buffer = unknown, Pipeline = unknown> {
  readonly api: "WebGPU" | "WebGL2";
  readonly name: string;
  readonly software: boolean;
  readonly windowFormat: number;
  readonly largestBuffer: number;
  /** Of a texture or the canvas, in pixels. */
  readonly largestSide: number;
  /** It settles when another back end can be made on the same canvas. */
  readonly lost: Promise<void>;
  /** Settles when what has been drawn is done, if it can tell. */
  finished(): Promise<unknown>;
  /** Settles when all that was submitted before the last such call is done. */
  keepPace(): Promise<unknown>;

  makeTexture(def: TextureDef): Texture;
  makeBuffer(use: number, size: number): Buffer;
  makeSampler(): unknown;
  makePipeline(def: PipelineDef): Pipeline;
  bind(pipeline: Pipeline, entries: [number, unknown][]): unknown;
  release(object: unknown): void;

  writeBuffer(buffer: Buffer, bytes: Uint8Array): void;
  writeTexture(
    texture: Texture,
    box: Box,
    layer: number,
    bytes: Uint8Array,
    bytesPerRow: number,
  ): void;
  readBuffer(buffer: Buffer, size: number): Promise<Uint8Array>;
  readPicture(texture: Texture): Promise<ImageData>;
  /** With no target, to the canvas. */
  render(
    target: Texture | undefined,
    depth: Texture | undefined,
    clear: number[],
    steps: Step[],
    find: Find,
  ): void;
  compute(steps: Step[], find: Find): void;
  /** All that has been rendered and computed since the last time. */
  submit(): void;
}
