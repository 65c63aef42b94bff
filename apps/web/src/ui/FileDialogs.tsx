import { useEffect, useState, type ReactElement } from "react";
import { chooseFile, downloadWorld, showWhenOpen } from "../files.ts";
import { linkTo } from "../links.ts";
import type { KeptWorld, Section } from "../protocol.ts";
import { attempt, update } from "../store.ts";
import { studio } from "../studio.ts";
import { RecordButton } from "./Bars.tsx";
import { icons } from "./icons.ts";
import { Modal, Picture } from "./Modal.tsx";
import { Button, Rows } from "./widgets.tsx";

function DownloadButton({ active }: { active?: boolean }): ReactElement {
  return (
    <Button
      name="Download"
      help="An .alv file, which the desktop app opens too."
      icon={icons.download}
      keys={["Ctrl+S"]}
      named
      active={active}
      onPress={() => showWhenOpen(downloadWorld())}
    />
  );
}

export function FileMenu(): ReactElement {
  const [kept, setKept] = useState<KeptWorld[]>([]);
  useEffect(
    () =>
      attempt(
        studio
          .keepNow()
          .then(() => studio.keptWorlds())
          .then(setKept),
      ),
    [],
  );
  return (
    <Modal title="File" width="40rem">
      <div className="row answers">
        <Button name="Open…" icon={icons.file} keys={["Ctrl+O"]} named onPress={chooseFile} />
        <DownloadButton />
        <RecordButton named />
      </div>
      <div className="row answers narrow-only">
        <Button
          name="Settings"
          icon={icons.settings}
          named
          onPress={() => update({ dialog: "settings" })}
        />
        <Button name="Help" icon={icons.help} named onPress={() => update({ dialog: "help" })} />
      </div>
      <p className="dim">
        A saved world, a scene, a pack of materials or a picture can also be dropped or pasted on
        the page.
      </p>
      {kept.length > 0 && (
        <section className="cards small" aria-label="Kept in this browser">
          <h3>Kept in this browser</h3>
          {kept.map(({ key, name, time, thumbnail }) => (
            <button key={key} type="button" onClick={() => showWhenOpen(studio.openKept(key))}>
              <Picture blob={thumbnail} />
              {name}
              <small>
                {new Date(time).toLocaleString(undefined, {
                  dateStyle: "medium",
                  timeStyle: "short",
                })}
              </small>
            </button>
          ))}
        </section>
      )}
    </Modal>
  );
}

export function Share(): ReactElement {
  const [made, setMade] = useState<{ link?: string }>();
  const [copied, setCopied] = useState(false);
  useEffect(
    () =>
      attempt(
        studio
          .save(false)
          .then(async (save) => setMade({ link: await linkTo(save, location.href) })),
      ),
    [],
  );
  const link = made?.link;
  return (
    <Modal title="Share" width="32rem">
      {!made && <p className="dim">Packing the world…</p>}
      {made && !link && (
        <p>
          This world is too large for a link. Send its file instead: it opens here, and in the
          desktop app.
        </p>
      )}
      {link && <p>This link holds the whole world as it is now. Nothing is sent to a server.</p>}
      {link && (
        <input readOnly aria-label="Link" value={link} onFocus={(event) => event.target.select()} />
      )}
      {link && link.length > 2000 && (
        <p className="dim">{`It has ${link.length.toLocaleString()} characters. If a chat cuts it short, send the file.`}</p>
      )}
      <div className="row answers">
        {link && navigator.clipboard && (
          <Button
            name={copied ? "Copied" : "Copy the link"}
            active
            onPress={() => attempt(navigator.clipboard.writeText(link).then(() => setCopied(true)))}
          />
        )}
        {link && "share" in navigator && (
          <Button
            name="Send…"
            onPress={() => void navigator.share({ url: link }).catch(() => undefined)}
          />
        )}
        <DownloadButton active={made && !link} />
      </div>
    </Modal>
  );
}

export function PictureImport({ options }: { options: Section }): ReactElement {
  const [preview, setPreview] = useState<Blob | null>(null);
  useEffect(() => attempt(studio.importPicture().then(setPreview)), [options]);
  const end = (use: "world" | "hand" | "none") => (): void => attempt(studio.endImport(use));
  return (
    <Modal title="Import a picture" width="54rem" onClose={end("none")}>
      <div className="import">
        <Picture blob={preview} alt="The picture, as it will look" />
        <Rows section={options} />
      </div>
      <div className="row answers">
        <Button
          name="Make it the world"
          help="It is fitted to the world, which is emptied first."
          active
          onPress={end("world")}
        />
        <Button name="Take it in hand" help="To put down in this world." onPress={end("hand")} />
      </div>
    </Modal>
  );
}
