import { useState } from "preact/hooks";
import { encode } from "uqr";
import { oneFileWith } from "../runtime/one-file";
import { toFragment, toJson, toLinkFragment } from "../state/format";
import { dialog, snapshot } from "../state/store";
import { t } from "../text/catalogue";
import { Copyable } from "../widgets/Copyable";
import { Button } from "../widgets/choices";
import { Dialog } from "../widgets/Dialog";
import { save } from "../widgets/save";

/** The most that a QR code holds. */
const LONGEST_CODE = 2900;

export const pageAddress = () => location.href.replace(/[?#].*/, "");
export const isHosted = () => location.protocol.startsWith("http");

function QrCode({ text }: { text: string }) {
  const { data, size } = encode(text, { ecc: "L", border: 4 });
  const d = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x},${y}h1v1h-1Z` : ""))).join("");
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t("share.qr")}>
      <path d={d} />
    </svg>
  );
}

function Link() {
  const fragment = toLinkFragment(snapshot());
  if (!fragment) return <p class="note">{t("share.too_large")}</p>;
  const link = `${pageAddress()}#${fragment}`;
  return (
    <>
      <p>{t(isHosted() ? "share.lead" : "share.local")}</p>
      <Copyable label={t("share.link")} text={link} />
      {isHosted() &&
        (link.length <= LONGEST_CODE ? <QrCode text={link} /> : <p class="note">{t("share.no_qr")}</p>)}
      {isHosted() && (
        <div class="offer">
          <Button onClick={() => (dialog.value = "embed")}>{t("share.embed")}</Button>
          <span>{t("share.embed_about")}</span>
        </div>
      )}
    </>
  );
}

export function ShareDialog() {
  const [progress, setProgress] = useState<"fetching" | "failed" | null>(null);

  async function saveOneFile(): Promise<void> {
    setProgress("fetching");
    try {
      save("svmlab.html", await oneFileWith(toFragment(snapshot())));
      setProgress(null);
    } catch {
      setProgress("failed");
    }
  }

  return (
    <Dialog title={t("header.share")}>
      <Link />
      <div class="offer">
        <Button onClick={() => save("work.svmlab.json", toJson(snapshot()))}>{t("share.save")}</Button>
        <span>{t("share.save_about")}</span>
      </div>
      <div class="offer">
        <Button disabled={progress === "fetching"} onClick={saveOneFile}>
          {t("share.one_file")}
        </Button>
        <span role="status">{t(progress ? `share.${progress}` : "share.one_file_about")}</span>
      </div>
    </Dialog>
  );
}
