import type { ReactElement } from "react";
import { browserKeys, pageKeys } from "../keyboard.ts";
import type { Description } from "../protocol.ts";
import { useStore } from "../store.ts";
import { FileMenu, PictureImport, Share } from "./FileDialogs.tsx";
import { Gallery } from "./Gallery.tsx";
import { MaterialEditor } from "./MaterialEditor.tsx";
import { Modal } from "./Modal.tsx";
import { Rows } from "./widgets.tsx";

/** Actions of one name share a row. */
function helpRows({ gestures, controls }: Description): [string, string][] {
  const rows: [string, string][] = [
    ["One finger", "Use the tool"],
    ["Two fingers", "Zoom and pan"],
    ...gestures,
    ["Shift+arrows", "Move the tool"],
    ["Enter", "Hold the tool down"],
  ];
  for (const [name, actions] of Map.groupBy(
    [...controls.keyed, ...pageKeys],
    (action) => action.name,
  )) {
    const keys = actions.flatMap(
      (action) => action.keys.find((key) => !browserKeys.has(key)) ?? [],
    );
    if (keys.length > 0) rows.push([keys.join("   "), name]);
  }
  return rows;
}

function Help({ description }: { description: Description }): ReactElement {
  return (
    <Modal title="Help" width="66rem">
      <dl className="help">
        {helpRows(description).map(([keys, name]) => (
          <div key={keys}>
            <dt>{keys}</dt>
            <dd>{name}</dd>
          </div>
        ))}
      </dl>
    </Modal>
  );
}

function Settings({ description }: { description: Description }): ReactElement {
  const machine = useStore("machine");
  return (
    <Modal title="Settings" width="28rem">
      <Rows section={description.settings} />
      <p className="dim">{`Drawing with ${machine?.graphics}; simulating on ${machine?.threads === 1 ? "one thread" : `${machine?.threads} threads`}.`}</p>
    </Modal>
  );
}

export function Dialogs({ description }: { description: Description }): ReactElement | undefined {
  const dialog = useStore("dialog");
  if (description.picture) return <PictureImport options={description.picture} />;
  return (
    dialog &&
    {
      gallery: <Gallery />,
      file: <FileMenu />,
      share: <Share />,
      material: <MaterialEditor isNew={false} />,
      newMaterial: <MaterialEditor isNew />,
      help: <Help description={description} />,
      settings: <Settings description={description} />,
    }[dialog]
  );
}
