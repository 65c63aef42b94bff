import { useEffect, useRef, useState, type ReactElement } from "react";
import type { MaterialDraft } from "../protocol.ts";
import { attempt, update } from "../store.ts";
import { studio } from "../studio.ts";
import { Modal } from "./Modal.tsx";
import { Button } from "./widgets.tsx";

/** What was typed over each draft, so that closing the editor by mistake loses nothing. */
const typed = new Map<string, string>();

/** Lines count from 1. */
function selectLine(field: HTMLTextAreaElement, line: number): void {
  const lines = field.value.split("\n");
  const end = lines.slice(0, line).join("\n").length;
  field.focus();
  field.setSelectionRange(end - (lines[line - 1]?.length ?? 0), end);
  field.scrollTop = ((line - 0.5) / lines.length) * field.scrollHeight - field.clientHeight / 2;
}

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
  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (!draft) return;
    field.current?.setSelectionRange(0, 0);
    field.current?.focus();
  }, [draft]);
  const apply = (): void => {
    if (!draft) return;
    attempt(
      studio.applyDraft(text).then((found) => {
        if (found) {
          if (field.current) selectLine(field.current, found.line);
          return setMistake(found.message);
        }
        typed.delete(draft.text);
        update({ dialog: undefined });
      }),
    );
  };
  return (
    <Modal title="Material" width="64rem">
      <textarea
        ref={field}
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
