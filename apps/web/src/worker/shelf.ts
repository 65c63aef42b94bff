// The worlds that are kept in IndexedDB: one for each that the user has worked on.

import { openDB, type DBSchema, type IDBPDatabase } from "idb";
import type { KeptWorld } from "../protocol.ts";

type Entry = KeptWorld & { file: Blob };

interface Schema extends DBSchema {
  worlds: { key: string; value: Entry; indexes: { time: number } };
}

const mostWorlds = 24;

function withDatabase<Result>(
  use: (database: IDBPDatabase<Schema>) => Promise<Result>,
): Promise<Result> {
  const upgrade = (database: IDBPDatabase<Schema>): void => {
    database.createObjectStore("worlds", { keyPath: "key" }).createIndex("time", "time");
  };
  return openDB<Schema>("alluvium", 1, { upgrade }).then((database) =>
    use(database).finally(() => database.close()),
  );
}

/** The newest first. */
export const keptWorlds = (): Promise<Entry[]> =>
  withDatabase(async (database) => (await database.getAllFromIndex("worlds", "time")).reverse());

/** It replaces `before`, unless another tab has done so meanwhile: then both are kept. */
export function keepWorld(
  world: Omit<Entry, "key" | "time">,
  before?: KeptWorld,
): Promise<KeptWorld> {
  return withDatabase(async (database) => {
    const { store, done } = database.transaction("worlds", "readwrite");
    const time = Date.now();
    const ours = before && (await store.get(before.key))?.time === before.time;
    const entry = { ...world, time, key: ours ? before.key : `${time}-${Math.random()}` };
    await store.put(entry);
    for (const key of (await store.index("time").getAllKeys()).slice(0, -mostWorlds))
      await store.delete(key);
    await done;
    return entry;
  });
}
