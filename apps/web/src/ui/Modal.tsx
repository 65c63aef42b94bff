import { useEffect, useMemo, useRef, type ReactElement, type ReactNode } from "react";
import { useStore } from "../store.ts";
import { mention } from "../studio.ts";
import { icons } from "./icons.ts";
import { ActionButton, Button } from "./widgets.tsx";

interface ModalProps {
  title: string;
  width: string;
  children: ReactNode;
}

const dismiss = (): void => mention("dismiss", {});

/** It ends with the session's answers. Esc closes it, and so does a click that begins beside it. */
export function Modal({ title, width, children }: ModalProps): ReactElement {
  const answers = useStore("description")?.answers ?? [];
  const dialog = useRef<HTMLDialogElement>(null);
  const beganBeside = useRef(false);
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    dialog.current?.focus();
    return () => void (opener instanceof HTMLElement && opener.focus());
  }, []);
  return (
    <dialog
      ref={dialog}
      tabIndex={-1}
      aria-label={title}
      style={{ width }}
      onClose={dismiss}
      onPointerDown={(event) => (beganBeside.current = event.target === dialog.current)}
      onClick={(event) => beganBeside.current && event.target === dialog.current && dismiss()}
    >
      <div className="sheet">
        <div className="heading">
          <h2>{title}</h2>
          <Button name="Close" icon={icons.close} className="flat" onPress={dismiss} />
        </div>
        {children}
        {answers.length > 0 && (
          <div className="row answers last">
            {answers.map((answer) => (
              <ActionButton
                key={answer.id}
                {...answer}
                active={answer.keys[0]?.endsWith("Enter") ?? false}
              />
            ))}
          </div>
        )}
      </div>
    </dialog>
  );
}

/** An empty frame until there is a picture. */
export function Picture({ blob, alt = "" }: { blob?: Blob | null; alt?: string }): ReactElement {
  const address = useMemo(() => blob && URL.createObjectURL(blob), [blob]);
  useEffect(() => () => URL.revokeObjectURL(address ?? ""), [address]);
  return <span className="picture">{address && <img src={address} alt={alt} />}</span>;
}
