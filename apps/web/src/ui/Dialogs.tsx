import type { ReactElement } from "react";
import type { Description, Section } from "../protocol.ts";
import { useStore } from "../store.ts";
import { FileMenu, PictureImport, Share } from "./FileDialogs.tsx";
import { Gallery } from "./Gallery.tsx";
import { Library } from "./Library.tsx";
import { MaterialEditor } from "./MaterialEditor.tsx";
import { Modal } from "./Modal.tsx";
import { Rows } from "./widgets.tsx";

function Help({ rows }: { rows: [string, string][] }): ReactElement {
  return (
    <Modal title="Help" width="66rem">
      <dl className="help">
        {rows.map(([keys, name]) => (
          <div key={keys + name}>
            <dt>{keys}</dt>
            <dd>{name}</dd>
          </div>
        ))}
      </dl>
    </Modal>
  );
}

function Settings({ section }: { section: Section }): ReactElement {
  const machine = useStore("machine");
  return (
    <Modal title="Settings" width="28rem">
      <Rows section={section} />
      <p className="dim">{`Drawing with ${machine?.graphics}; simulating on ${machine?.threads === 1 ? "one thread" : `${machine?.threads} threads`}.`}</p>
    </Modal>
  );
}

export function Dialogs({
  description: { dialog, navigation },
}: {
  description: Description;
}): ReactElement | null {
  switch (dialog?.kind) {
    case undefined:
      return null;
    case "help":
      return <Help rows={dialog.rows} />;
    case "settings":
      return <Settings section={dialog.section} />;
    case "gallery":
      return <Gallery />;
    case "library":
      return <Library page={dialog} />;
    case "file":
      return <FileMenu actions={dialog.actions} navigation={navigation} />;
    case "share":
      return <Share />;
    case "material":
      return <MaterialEditor form={dialog} />;
    case "import":
      return <PictureImport options={dialog.section} />;
    case "question":
      return (
        <Modal title={dialog.title} width="30rem">
          <p>{dialog.text}</p>
        </Modal>
      );
  }
}
