import { useRef, useState } from "preact/hooks";
import { t } from "../text/catalogue";
import { Button } from "./choices";

/** Selectable text beside a copy button, since a frame from another site may not touch the clipboard. */
export function Copyable({ label, text, rows = 3 }: { label: string; text: string; rows?: number }) {
  const area = useRef<HTMLTextAreaElement>(null);
  const [outcome, setOutcome] = useState<{ text: string; key: string } | null>(null);

  async function copy(): Promise<void> {
    area.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ text, key: "copied" });
    } catch {
      setOutcome({ text, key: "copy_by_hand" });
    }
  }

  return (
    <div class="copyable">
      <textarea ref={area} readOnly rows={rows} aria-label={label} value={text} />
      <div class="row">
        <Button primary onClick={copy}>
          {t("copy")}
        </Button>
        <span role="status">{outcome?.text === text && t(outcome.key)}</span>
      </div>
    </div>
  );
}
