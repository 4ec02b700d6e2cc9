import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useId } from "../lib/ids";
import { laterWaits } from "../lib/queue";
import { Glyph } from "./Glyph";
import { QueueNotice } from "./QueueNotice";

interface Props {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. Focus returns to where it was. */
export function Dialog({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const shown = useRef(true);
  const titleId = useId();

  useLayoutEffect(() => {
    const opener = document.activeElement;
    const element = dialog.current;
    const leaveQueue = laterWaits();
    element?.showModal();
    return () => {
      leaveQueue();
      shown.current = false; // the close event comes later, perhaps on another page
      element?.close();
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);

  return (
    <dialog ref={dialog} class="dialog" aria-labelledby={titleId} onClose={() => shown.current && onClose()}>
      <div class="dialog-head">
        <h2 id={titleId}>{title}</h2>
        <button type="button" class="button quiet round" aria-label="Close" onClick={onClose}>
          <Glyph name="close" />
        </button>
      </div>
      <div class="stack">
        {children}
        <QueueNotice />
      </div>
    </dialog>
  );
}
