import { useEffect, useState, type ReactElement } from "react";
import { messageOf, type MaterialDraft } from "../protocol.ts";
import { attempt, update } from "../store.ts";
import { studio } from "../studio.ts";
import { Modal } from "./Modal.tsx";
import { Button } from "./widgets.tsx";

/** What was typed over each draft, so that closing the editor by mistake loses nothing. */
const typed = new Map<string, string>();

export function MaterialEditor({ isNew }: { isNew: boolean }): ReactElement {
  const [draft, setDraft] = useState<MaterialDraft>();
  const [text, setText] = useState("");
  const [mistake, setMistake] = useState("");
  useEffect(
    () =>
      attempt(
        studio.materialDraft(isNew).then((made) => {
          setDraft(made);
          setText(typed.get(made.text) ?? made.text);
        }),
      ),
    [isNew],
  );
  const apply = (): void => {
    if (!draft) return;
    studio.usePack(text, draft.name).then(
      () => {
        typed.delete(draft.text);
        update({ dialog: undefined });
      },
      (error) => setMistake(messageOf(error)),
    );
  };
  return (
    <Modal title="Material" width="54rem">
      <textarea
        aria-label="The material, as TOML"
        rows={16}
        wrap="off"
        spellCheck={false}
        autoCapitalize="off"
        disabled={!draft}
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          if (draft) typed.set(draft.text, target.value);
        }}
        onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && apply()}
      />
      <p className="dim">{draft?.keys}</p>
      {mistake && (
        <p role="alert" className="mistake">
          {mistake}
        </p>
      )}
      <div className="row answers">
        <Button name="Apply" keys={["Ctrl+Enter"]} active onPress={apply} />
      </div>
    </Modal>
  );
}
