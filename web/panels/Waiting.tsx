import type { Channel } from "../engine/channel";
import { t } from "../text/catalogue";
import { Say } from "../text/Say";

/** Stands in for a panel's answer while there is none. */
export function Waiting({ on }: { on: Channel<unknown> }) {
  const error = on.error.value;
  if (!error) return on.pending.value ? <p class="waiting">{t("summary.waiting")}</p> : null;
  return (
    <p class="bad" role="status">
      <Say {...error} />
    </p>
  );
}
