// The storage's records, in IndexedDB. They hold buffers, since Safari's private windows refuse Blobs.

import { openDB, type DBSchema, type IDBPDatabase } from "idb";

interface Schema extends DBSchema {
  notes: { key: string; value: string };
  saves: { key: string; value: ArrayBuffer };
  thumbnails: { key: string; value: ArrayBuffer };
}

const stores = ["notes", "saves", "thumbnails"] as const;

/** No connection stays open, so none can have been closed by the browser meanwhile. */
async function withDatabase<Result>(
  work: (database: IDBPDatabase<Schema>) => Promise<Result>,
): Promise<Result> {
  const database = await openDB<Schema>("alluvium library", 1, {
    upgrade: (created) => stores.forEach((store) => created.createObjectStore(store)),
  });
  return work(database).finally(() => database.close());
}

export const listRecords = (): Promise<[string, string][]> =>
  withDatabase(async (database) => {
    const { store } = database.transaction("notes");
    const [keys, notes] = await Promise.all([store.getAllKeys(), store.getAll()]);
    return keys.map((key, i) => [key, notes[i]!]);
  });

export const readRecord = (
  store: "saves" | "thumbnails",
  key: string,
): Promise<ArrayBuffer | undefined> => withDatabase((database) => database.get(store, key));

/** With no save, only the note changes. */
export async function writeRecord(
  key: string,
  note: string,
  save?: { file: Blob; thumbnail: Blob },
): Promise<void> {
  const values = [
    note,
    ...(save ? [await save.file.arrayBuffer(), await save.thumbnail.arrayBuffer()] : []),
  ];
  await withDatabase(async (database) => {
    const transaction = database.transaction(stores, "readwrite", { durability: "strict" });
    const put = async (value: string | ArrayBuffer, i: number): Promise<unknown> =>
      transaction.objectStore(stores[i]!).put(value, key);
    const putting = Promise.all(values.map(put)).catch((error: unknown) => {
      if (!transaction.error) transaction.abort();
      throw error;
    });
    await Promise.all([putting, transaction.done]);
  });
}

export const removeRecord = (key: string): Promise<unknown> =>
  withDatabase((database) => {
    const transaction = database.transaction(stores, "readwrite");
    return Promise.all([
      ...stores.map((store) => transaction.objectStore(store).delete(key)),
      transaction.done,
    ]);
  });

interface FirstSchema extends DBSchema {
  worlds: {
    key: string;
    value: { key: string; name: string; time: number; file: Blob; thumbnail: Blob };
  };
}

/** 0.1.0 kept its worlds in another database. Each leaves that only once it is here. */
export async function adoptFirstWorlds(): Promise<void> {
  if (!(await indexedDB.databases()).some(({ name }) => name === "alluvium")) return;
  const first = await openDB<FirstSchema>("alluvium");
  try {
    for (const { key, name, time, ...save } of await first.getAll("worlds")) {
      await writeRecord(`${key}-${time}`, JSON.stringify({ name, time }), save);
      // A tab of that version may still be open, and have written it again.
      const { store, done } = first.transaction("worlds", "readwrite");
      if ((await store.get(key))?.time === time) await store.delete(key);
      await done;
    }
  } finally {
    first.close();
  }
}
