import { useEffect, useState, type ReactElement } from "react";
import type { GalleryEntry } from "../protocol.ts";
import { attempt, send, studio } from "../studio.ts";
import { Modal, Picture } from "./Modal.tsx";

/** Each is made by running its scene, so they are kept for the visit. */
const made = new Map<string, Blob>();

export function Gallery(): ReactElement {
  const [entries, setEntries] = useState<GalleryEntry[]>([]);
  const [thumbnails, setThumbnails] = useState(new Map(made));
  useEffect(() => {
    let open = true;
    const fill = async (): Promise<void> => {
      const all = await studio.gallery();
      setEntries(all);
      for (const entry of all) {
        if (!open || made.has(entry.name) || !entry.canShow) continue;
        made.set(entry.name, await studio.sceneThumbnail(entry.name));
        setThumbnails(new Map(made));
      }
    };
    attempt(fill());
    return () => void (open = false);
  }, []);

  return (
    <Modal title="Scenes" width="76rem">
      {[...Map.groupBy(entries, (entry) => entry.shelf)].map(([shelf, members]) => (
        <section key={shelf} className="cards" aria-label={shelf}>
          <h3>{shelf}</h3>
          {members.map((entry) => (
            <button
              key={entry.name}
              type="button"
              aria-label={entry.title}
              onClick={() => send("openScene", { name: entry.name })}
            >
              <Picture blob={thumbnails.get(entry.name)} />
              {entry.title}
              <small>{entry.canShow ? entry.about : "Needs WebGPU."}</small>
            </button>
          ))}
        </section>
      ))}
    </Modal>
  );
}
