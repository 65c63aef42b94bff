// Carries out the calls of the engine's storage: src/studio/documents/storage.hpp says what they mean.

import type { Remote } from "comlink";
import { messageOf, type Places } from "../protocol.ts";
import type { Engine } from "./engine.ts";
import { adoptFirstWorlds, listRecords, readRecord, removeRecord, writeRecord } from "./records.ts";
import type { StorageReply, StorageWant } from "./requests.ts";
import { packSave, unpackSave } from "./saves.ts";

type Answer = StorageReply & { payload?: Uint8Array };

export class Storage {
  private readonly queues: Record<"records" | "places", Promise<unknown>>;

  /** `tell` hears what the engine has not asked about. */
  constructor(
    private readonly engine: Engine,
    private readonly places: Remote<Places>,
    tell: (notice: string) => void,
  ) {
    const adopted = adoptFirstWorlds().catch((error) =>
      tell(
        `Worlds of an earlier version could not be fetched, and wait for the next start. ${messageOf(error)}`,
      ),
    );
    this.queues = { records: adopted, places: Promise.resolve() };
  }

  /** It settles once the engine has its answer. */
  async serve(want: StorageWant): Promise<void> {
    const queue = want.want.includes("Place") ? "places" : "records";
    const answer = this.queues[queue]
      .then(() => this.carryOut(want))
      .catch((error): Answer => ({ error: messageOf(error) }));
    this.queues[queue] = answer;
    const { payload, ...reply } = await answer;
    this.engine.ask("stored", { call: want.call, ...reply }, payload);
  }

  private async carryOut(want: StorageWant): Promise<Answer> {
    switch (want.want) {
      case "list":
        return { records: await listRecords() };
      case "read": {
        const file = await readRecord("saves", want.key);
        if (!file) return { error: "It is no longer kept.", missing: true };
        return unpackSave(this.engine, new Uint8Array(file), "the kept world");
      }
      case "write":
        await writeRecord(
          want.key,
          want.note,
          want.world ? await packSave(this.engine, want.world, true) : undefined,
        );
        return {};
      case "remove":
        await removeRecord(want.key);
        return {};
      case "readPlaces":
        return this.places.read();
      case "writePlace":
        await this.places.write(want.text);
        return {};
      case "removePlace":
        await this.places.remove(want.key);
        return {};
    }
  }
}
