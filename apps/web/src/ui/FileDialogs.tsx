import { useEffect, useState, type ReactElement } from "react";
import { downloadWorld } from "../files.ts";
import { linkTo } from "../links.ts";
import type { Action, Navigation, Section } from "../protocol.ts";
import { attempt, studio } from "../studio.ts";
import { icons } from "./icons.ts";
import { Modal, Picture } from "./Modal.tsx";
import { Actions, Button, Rows } from "./widgets.tsx";

export function FileMenu({
  actions,
  navigation,
}: {
  actions: Action[];
  navigation: Navigation;
}): ReactElement {
  return (
    <Modal title="File" width="36rem">
      <Actions actions={actions} className="row answers" named />
      <Actions
        actions={[navigation.settings, navigation.help]}
        className="row answers narrow-only"
        named
      />
      <p className="dim">
        Download gives an .alv file, which the desktop app opens too. A saved world, a scene, a pack
        of materials or a picture can also be dropped or pasted on the page.
      </p>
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
          .save("link")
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
        <Button
          name="Download"
          icon={icons.download}
          named
          active={made && !link}
          onPress={downloadWorld}
        />
      </div>
    </Modal>
  );
}

export function PictureImport({ options }: { options: Section }): ReactElement {
  const [preview, setPreview] = useState<Blob | null>(null);
  useEffect(() => attempt(studio.importPicture().then(setPreview)), [options]);
  return (
    <Modal title="Import a picture" width="54rem">
      <div className="import">
        <Picture blob={preview} alt="The picture, as it will look" />
        <Rows section={options} />
      </div>
    </Modal>
  );
}
