// The functions of src/gpu/browser/host.hpp. They know objects by number, and memory by address.

import type { Imports } from "../engine.ts";
import type { Box } from "../requests.ts";
import type { Backend, Find, Step } from "./backend.ts";

export class GpuHost {
  private objects = new Map<number, unknown>();
  private lastNumber = 0;

  constructor(public backend: Backend) {}

  /** The numbers of the lost one's objects are not used again. */
  replace(backend: Backend): void {
    this.backend = backend;
    this.objects = new Map();
  }

  readonly find: Find = <Kind>(object: number) => this.objects.get(object) as Kind;

  imports(heap: () => ArrayBufferLike): Imports {
    const bytes = (at: number, size: number): Uint8Array => new Uint8Array(heap(), at, size);
    const text = (at: number): string => {
      const rest = new Uint8Array(heap(), at);
      return new TextDecoder().decode(rest.slice(0, rest.indexOf(0)));
    };
    const groups = <Group>(at: number, count: number, size: number): Group[] => {
      const words = new Int32Array(heap(), at, count);
      return Array.from(
        { length: count / size },
        (_, i) => [...words.subarray(i * size, (i + 1) * size)] as Group,
      );
    };
    const keep = (object: unknown): number => {
      this.objects.set(++this.lastNumber, object);
      return this.lastNumber;
    };
    const find = this.find;

    return {
      host_adapter_name: (to, room) => {
        const name = new TextEncoder().encode(this.backend.name).subarray(0, room);
        bytes(to, room).set(name);
        return name.length;
      },
      host_adapter_is_software: () => Number(this.backend.software),
      host_window_format: () => this.backend.windowFormat,
      host_largest_buffer: () => this.backend.largestBuffer,
      host_largest_side: () => this.backend.largestSide,
      host_make_texture: (width, height, format, layers, target) =>
        keep(this.backend.makeTexture({ width, height, format, layers, target: target !== 0 })),
      host_make_buffer: (use, size) => keep(this.backend.makeBuffer(use, size)),
      host_make_sampler: () => keep(this.backend.makeSampler()),
      host_make_pipeline: (wgsl, first, fragment, target, blend, depth) =>
        keep(
          this.backend.makePipeline({
            wgsl: text(wgsl),
            first: text(first),
            fragment: text(fragment),
            target,
            blend,
            depth: depth !== 0,
          }),
        ),
      host_bind: (pipeline, pairs, count) =>
        keep(
          this.backend.bind(
            find(pipeline),
            groups<[number, number]>(pairs, count, 2).map(([slot, object]) => [slot, find(object)]),
          ),
        ),
      host_release: (object) => {
        if (this.objects.has(object)) this.backend.release(find(object));
        this.objects.delete(object);
      },
      host_write_buffer: (buffer, from, size) =>
        this.backend.writeBuffer(find(buffer), bytes(from, size)),
      host_write_texture: (texture, region, layer, from, size, bytesPerRow) =>
        this.backend.writeTexture(
          find(texture),
          groups<Box>(region, 4, 4)[0]!,
          layer,
          bytes(from, size),
          bytesPerRow,
        ),
      host_read_buffer: (buffer, to, size) =>
        this.backend.readBuffer(find(buffer), size).then(
          (read) => {
            bytes(to, size).set(read);
            return 1;
          },
          () => 0,
        ),
      host_keep_pace: () =>
        this.backend.keepPace().then(
          () => 1,
          () => 0,
        ),
      host_render: (target, depth, clear, commands, count) =>
        this.backend.render(
          find(target),
          find(depth),
          [...bytes(clear, 4)].map((byte) => byte / 255),
          groups<Step>(commands, count, 5),
          find,
        ),
      host_compute: (commands, count) =>
        this.backend.compute(groups<Step>(commands, count, 5), find),
      host_submit: () => this.backend.submit(),
    };
  }
}
