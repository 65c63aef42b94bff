// Scenes, snapshots, and what both kinds of world do.

import { call, Holder, init } from "./engine.ts";
import type { Held } from "./engines.js";
import { AlluviumError } from "./errors.ts";
import { checksumFor, checksumOf, deflate, inflate } from "./zlib.ts";

type Bytes = Uint8Array<ArrayBuffer>;

export type EmitterId = number & { readonly of: "emitter" };
/** The text of a scene file, the name of a built-in scene, or the bytes of a save. */
export type Source = string | Uint8Array | ArrayBuffer;

/** How a world starts. It never changes. */
export class Scene extends Holder {
  static async from(source: Source): Promise<Scene> {
    await init();
    if (typeof source === "string")
      return new Scene(
        /^[\w-]+$/.test(source)
          ? call(null, "built_in", source)
          : call(null, "parse", source, "scene"),
      );
    if (!(source instanceof Uint8Array || source instanceof ArrayBuffer))
      throw new TypeError("a source must be a string, a Uint8Array or an ArrayBuffer");
    const file = new Uint8Array(source).slice();
    const { packed, size, version } = call<{ packed: Bytes; size: number; version: number }>(
      null,
      "split",
      file,
      await checksumFor(file),
    );
    const payload = await inflate(packed, size);
    if (!payload)
      throw new AlluviumError("damaged_save", "save: damaged save: its world cannot be unpacked");
    return new Scene(call(null, "read_payload", payload, version));
  }

  static async builtInNames(): Promise<string[]> {
    await init();
    return call(null, "built_in_names");
  }

  get kind(): "sand" | "fluid" {
    return this.call("scene.kind");
  }
  get about(): string {
    return this.call("scene.about");
  }
  /** The ticks that it asks for in each sixtieth of a second. */
  get speed(): number {
    return this.call("scene.speed");
  }

  /** The bytes of an `.alv` file, which the apps open too. */
  async save(): Promise<Bytes> {
    const payload = this.call<Bytes>("scene.payload");
    const packed = new Uint8Array(await (await deflate(payload)).arrayBuffer());
    const joined = call<Bytes>(null, "join", packed, payload.length);
    return new Uint8Array(await new Blob([joined, await checksumOf(joined)]).arrayBuffer());
  }
}

/** The whole state of a world at one moment, in memory. */
export class Snapshot extends Holder {}

export abstract class BaseWorld extends Holder {
  abstract readonly kind: "sand" | "fluid";

  /** Ticks of sand, or seconds of fluid. */
  step(amount = this.kind === "sand" ? 1 : 1 / 60): void {
    this.call(`${this.kind}.step`, amount, null);
  }

  /** Of the whole state, as `alluvium run --json` prints it. */
  get hash(): string {
    return this.call("hash");
  }
  /** With those of its scene. */
  get emitters(): EmitterId[] {
    return this.call("emitters");
  }
  removeEmitter(id: EmitterId): void {
    this.call("remove_emitter", id);
  }

  /** A scene whose world starts just as this one is now. */
  capture(): Scene {
    return new Scene(this.call<Held>("capture"));
  }
  /** The bytes of an `.alv` file, of the world as it is at the call. */
  async save(): Promise<Bytes> {
    const scene = this.capture();
    return scene.save().finally(() => scene.dispose());
  }
  snapshot(): Snapshot {
    return new Snapshot(this.call<Held>("snapshot"));
  }
  restore(snapshot: Snapshot): void {
    this.call(`${this.kind}.restore`, snapshot);
  }
}
