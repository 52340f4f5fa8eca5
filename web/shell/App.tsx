import { useLayoutEffect } from "preact/hooks";
import { EmbedDialog } from "../dialogs/EmbedDialog";
import { ExportDialog } from "../dialogs/ExportDialog";
import { OpenDialog } from "../dialogs/OpenDialog";
import { openFile } from "../dialogs/opening-files";
import { PreferencesDialog } from "../dialogs/PreferencesDialog";
import { ShareDialog } from "../dialogs/ShareDialog";
import { Lesson } from "../lesson/Lesson";
import { openTab } from "../lesson/navigation";
import { DataPanel } from "../panels/DataPanel";
import { PracticePanel } from "../panels/PracticePanel";
import { SweepPanel } from "../panels/SweepPanel";
import { WatchPanel } from "../panels/WatchPanel";
import { loadExample } from "../state/edits";
import { firstWork } from "../state/opening";
import type { View } from "../state/schema";
import { dialog, shows, tab, tabs, work } from "../state/store";
import { t } from "../text/catalogue";
import { FileInput } from "../widgets/FileInput";
import { Bench } from "./Bench";
import { Header } from "./Header";
import { Message, Spoken } from "./Messages";
import { readiness } from "./readiness";

const PANELS = {
  lesson: Lesson,
  data: DataPanel,
  watch: WatchPanel,
  sweep: SweepPanel,
  practice: PracticePanel,
};
const DIALOGS = {
  open: OpenDialog,
  share: ShareDialog,
  embed: EmbedDialog,
  export: ExportDialog,
  settings: PreferencesDialog,
};

function chooseTab(name: View["tab"]): void {
  // Three points are solved in one step, which leaves little to watch.
  if (name === "watch" && work.value === firstWork) loadExample("five-points-soft");
  openTab(name);
}

function Tabs() {
  return (
    <nav class="tabs" aria-label={t("tab.name")}>
      {tabs.value.map((name) => (
        <button type="button" aria-current={name === tab.value} onClick={() => chooseTab(name)}>
          {t(`tab.${name}`)}
        </button>
      ))}
    </nav>
  );
}

function Reading() {
  if (!tab.value) return null;
  const Panel = PANELS[tab.value];
  return (
    <div class="reading">
      {tabs.value.length > 1 && <Tabs />}
      <div class={`panel ${tab.value}`}>
        <Panel />
      </div>
    </div>
  );
}

function OpenedDialog() {
  const Shown = dialog.value && DIALOGS[dialog.value];
  return Shown && <Shown />;
}

/** A component, so that `ready` is set together with the render that earns it. */
function Readiness() {
  const state = readiness.value;
  useLayoutEffect(() => {
    document.documentElement.dataset.state = state;
  }, [state]);
  return null;
}

export function App() {
  return (
    <>
      <Header />
      <main class={shows("plot") ? (tab.value ? "split" : "plot-only") : undefined}>
        <Bench />
        <Reading />
        <Message />
        <Spoken />
        <FileInput id="file" onFile={openFile} />
      </main>
      <OpenedDialog />
      <Readiness />
    </>
  );
}
