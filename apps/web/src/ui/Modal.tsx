import { useEffect, useMemo, useRef, type ReactElement, type ReactNode } from "react";
import { update } from "../store.ts";
import { icons } from "./icons.ts";
import { Button } from "./widgets.tsx";

interface ModalProps {
  title: string;
  width: string;
  onClose?: () => void;
  children: ReactNode;
}

/** Esc and a click beside it close it. */
export function Modal({
  title,
  width,
  onClose = () => update({ dialog: undefined }),
  children,
}: ModalProps): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    dialog.current?.showModal();
    dialog.current?.focus();
  }, []);
  return (
    <dialog
      ref={dialog}
      tabIndex={-1}
      aria-label={title}
      style={{ width }}
      onClose={onClose}
      onClick={(event) => event.target === dialog.current && onClose()}
    >
      <div className="sheet">
        <div className="heading">
          <h2>{title}</h2>
          <Button name="Close" icon={icons.close} className="flat" onPress={onClose} />
        </div>
        {children}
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
