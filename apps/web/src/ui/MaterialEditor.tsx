import { useEffect, useEffectEvent, useRef, type ReactElement } from "react";
import type { MaterialForm } from "../protocol.ts";
import { mention } from "../studio.ts";
import { Modal } from "./Modal.tsx";

/** Lines count from 1. */
function selectLine(field: HTMLTextAreaElement, line: number): void {
  const lines = field.value.split("\n");
  const end = lines.slice(0, line).join("\n").length;
  field.focus();
  field.setSelectionRange(end - (lines[line - 1]?.length ?? 0), end);
  field.scrollTop = ((line - 0.5) / lines.length) * field.scrollHeight - field.clientHeight / 2;
}

export function MaterialEditor({ form }: { form: MaterialForm }): ReactElement {
  const field = useRef<HTMLTextAreaElement>(null);
  const takeText = useEffectEvent(() =>
    selectLine(Object.assign(field.current!, { value: form.text }), form.line),
  );
  useEffect(() => takeText(), [form.version]);
  return (
    <Modal title="Material" width="64rem">
      <textarea
        ref={field}
        aria-label="The material, as TOML"
        rows={16}
        wrap="off"
        spellCheck={false}
        autoCapitalize="off"
        onChange={({ target }) => mention("typeMaterial", { text: target.value })}
      />
      <p className="dim">{form.reminder}</p>
      {form.mistake && (
        <p role="alert" className="mistake">
          {form.mistake}
        </p>
      )}
    </Modal>
  );
}
