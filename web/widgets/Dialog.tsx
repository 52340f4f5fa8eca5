import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { dialog } from "../state/store";
import { t } from "../text/catalogue";
import { IconButton } from "./Icon";

export function closeDialog(): void {
  dialog.value = null;
}

export function Dialog({
  title,
  wide,
  children,
}: {
  title: string;
  wide?: boolean;
  children: ComponentChildren;
}) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const [shown, opener] = [element.current, document.activeElement as HTMLElement | null];
    shown?.showModal();
    return () => {
      shown?.close();
      opener?.focus({ preventScroll: true });
    };
  }, []);
  return (
    <dialog
      ref={element}
      class={wide ? "wide" : undefined}
      aria-labelledby="dialog-title"
      onCancel={closeDialog}
    >
      <div class="dialog-head">
        <h2 id="dialog-title">{title}</h2>
        <IconButton icon="close" label={t("close")} onClick={closeDialog} />
      </div>
      {children}
    </dialog>
  );
}
