// Opens and keeps worlds. Nothing is asked before a world is replaced: its work is kept first.

import { messageOf, type KeptWorld, type News, type WorldKind } from "../protocol.ts";
import type { Engine } from "./engine.ts";
import { decodePicture } from "./pictures.ts";
import type { Tasks } from "./requests.ts";
import { bytesOf, packSave, unpackSave } from "./saves.ts";
import { keepWorld, keptWorlds } from "./shelf.ts";

interface Document {
  name: string;
  /** The count of changes that is safe, in the shelf or because it is built in. */
  safe: number;
  kept?: KeptWorld;
}

const autosaveDelay = 2000;

export class Documents {
  shown: WorldKind | undefined;
  private readonly open = new Map<WorldKind, Document>();
  private timer: number | undefined;
  private keeping: Promise<void> = Promise.resolve();

  /** `onShow` is called whenever another world has come. */
  constructor(
    private readonly engine: Engine,
    private readonly tell: (news: News) => void,
    private readonly onShow: () => void,
  ) {}

  async show(kind: WorldKind): Promise<void> {
    if ((await this.engine.run("show", { kind })).value) return this.turnTo(kind);
    const first = this.engine
      .ask("gallery", {})
      .value.find((entry) => entry.opening && entry.kind === kind);
    await this.load({ name: first?.name ?? kind, form: "builtIn", paused: false });
  }

  async load(request: Tasks["open"][0], payload?: Uint8Array, kept?: KeptWorld): Promise<void> {
    await this.keepNow();
    const kind = (await this.engine.run("open", request, payload)).value;
    if (kind === "pack") return this.usePack(payload!, request.name);
    // A link's world is nowhere else.
    this.adopt(kind, request.name, request.form === "body" && !kept, kept);
  }

  async openFile(file: Blob, name: string, paused: boolean, kept?: KeptWorld): Promise<void> {
    const kind = this.engine.ask("kindOf", { name }, await bytesOf(file.slice(0, 16), name)).value;
    if (kind === "mesh")
      throw new Error(
        `${name}: meshes need the desktop app; a world that is saved there opens here`,
      );
    if (kind === "text")
      return this.load({ name, form: "sceneOrPack", paused }, await bytesOf(file, name));
    if (kind === "save")
      return this.load(
        { name, form: "body", paused },
        await unpackSave(this.engine, await bytesOf(file, name), name),
        kept,
      );
    const { width, height, data } = await decodePicture(file, name);
    await this.show("sand");
    await this.engine.run("startImport", { name, width, height }, new Uint8Array(data.buffer));
    this.onShow();
  }

  private async usePack(text: Uint8Array, name: string): Promise<void> {
    await this.show("sand");
    this.engine.ask("usePack", { name }, text);
    this.onShow();
    this.keepSoon();
  }

  async endImport(use: string): Promise<void> {
    await this.keepNow();
    const name = (await this.engine.run("endImport", { use })).value;
    if (use === "world" && name !== "") this.adopt("sand", name, true);
    this.onShow();
  }

  async openKept(key: string): Promise<void> {
    await this.keepNow();
    const kept = (await keptWorlds()).find((world) => world.key === key);
    if (!kept) throw new Error("That world is no longer kept.");
    await this.openFile(kept.file, kept.name, false, kept);
  }

  /** Call it whenever the user may have changed something. */
  keepSoon(): void {
    if (this.unsafe().length > 0)
      this.timer ??= setTimeout(() => void this.keepNow(), autosaveDelay);
  }

  keepNow(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.keeping = this.keeping
      .then(async () => {
        for (const [kind, document] of this.unsafe()) {
          document.safe = this.changes(kind);
          document.kept = await keepWorld(
            { name: document.name, ...(await packSave(this.engine, kind, true)) },
            document.kept,
          );
        }
      })
      .catch((error) =>
        this.tell({
          notice: `This world cannot be kept in the browser, so download it. ${messageOf(error)}`,
        }),
      );
    return this.keeping;
  }

  private changes(kind: WorldKind): number {
    return this.engine.ask("changes", { kind }).value;
  }

  private unsafe(): [WorldKind, Document][] {
    return [...this.open].filter(([kind, document]) => document.safe !== this.changes(kind));
  }

  private adopt(kind: WorldKind, name: string, needsKeeping: boolean, kept?: KeptWorld): void {
    this.open.set(kind, {
      name: name.replace(/\.\w+$/, ""),
      safe: needsKeeping ? -1 : this.changes(kind),
      kept,
    });
    this.turnTo(kind);
    if (needsKeeping) void this.keepNow();
  }

  private turnTo(kind: WorldKind): void {
    this.shown = kind;
    this.tell({ name: this.open.get(kind)?.name });
    this.onShow();
  }
}
