import { useEffect, useState, type ReactElement } from "react";
import type { LibraryPage } from "../protocol.ts";
import { attempt, mention, send, studio } from "../studio.ts";
import { Modal, Picture } from "./Modal.tsx";
import { ActionButton } from "./widgets.tsx";

function Card({
  card: { key, note, open, more },
}: {
  card: LibraryPage["cards"][number];
}): ReactElement {
  const [thumbnail, setThumbnail] = useState<Blob>();
  useEffect(() => attempt(studio.keptThumbnail(key).then(setThumbnail)), [key]);
  return (
    <article aria-label={open.name}>
      <button type="button" aria-label={open.name} onClick={() => send("operate", { id: open.id })}>
        <Picture blob={thumbnail} />
        {open.name}
        <small>{note}</small>
      </button>
      {more && <ActionButton {...more} className="more" />}
    </article>
  );
}

export function Library({ page }: { page: LibraryPage }): ReactElement {
  return (
    <Modal title="My worlds" width="56rem">
      {page.name !== null && (
        <div className="row answers">
          <label className="name">
            Name
            <input
              type="text"
              maxLength={50}
              defaultValue={page.name}
              onChange={({ target }) => mention("rename", { name: target.value })}
            />
          </label>
          {page.actions.map((action) => (
            <ActionButton key={action.id} {...action} />
          ))}
        </div>
      )}
      <p className="dim">{page.note}</p>
      <div className="cards small">
        {page.cards.map((card) => (
          <Card key={card.key} card={card} />
        ))}
      </div>
    </Modal>
  );
}
