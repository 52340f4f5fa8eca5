// The side of the page that stays in view: the plot, with its title, legend and controls.

import { computed } from "@preact/signals";
import { game } from "../engine/questions";
import { stage } from "../engine/stage";
import { fit, viewport, zoom } from "../plot/camera";
import { Legend } from "../plot/Legend";
import { Plot } from "../plot/Plot";
import { classes, offers, pair, shows, work } from "../state/store";
import { plain, t } from "../text/catalogue";
import { IconButton } from "../widgets/Icon";
import { Progress } from "./Progress";
import { Settings } from "./Settings";
import { Tools } from "./Tools";

const title = computed(() => {
  const { scene } = stage.value;
  if (!scene) return "";
  const [negative = "", positive = ""] = pair.value.map((label) => classes.value[label]);
  const namesPair = classes.value.length > 2 && !scene.votes && !stage.value.fixedBox;
  return [plain(scene.title), ...(namesPair ? [t("settings.pair", { negative, positive })] : [])].join(" · ");
});

const remarks = computed(() => {
  const { scene, axes, fixedBox } = stage.value;
  const hasTwoLengths = axes.length !== 1 && scene?.projection !== "histogram";
  return [
    scene && scene.status !== "drawn" && t(`plot.${scene.status}`),
    work.value.standardize && !fixedBox && t("plot.standardised"),
    hasTwoLengths && !viewport.value.isotropic && t("plot.separate_scales"),
  ]
    .filter(Boolean)
    .join(" · ");
});

function Title() {
  return (
    <p class="plot-title">
      <strong>{title.value}</strong> <span>{remarks.value}</span>
    </p>
  );
}

export function Bench() {
  const isOwnProblem = game.value !== "exercise";
  return (
    <section class="bench" aria-label={t("plot.name")}>
      {shows("plot") && (
        <div class="plot-card">
          <div class="plot-head">
            <Title />
            {offers("zoom") && isOwnProblem && (
              <span class="group zoom">
                <IconButton icon="minus" label={t("tools.zoom_out")} onClick={() => zoom(1.25)} />
                <IconButton icon="plus" label={t("tools.zoom_in")} onClick={() => zoom(0.8)} />
                <IconButton icon="fit" label={t("tools.fit")} onClick={fit} />
              </span>
            )}
          </div>
          <Plot />
          <Progress />
        </div>
      )}
      <div class="controls">
        {shows("plot") ? <Legend /> : <Progress />}
        {isOwnProblem && <Settings />}
        {isOwnProblem && shows("plot") && <Tools />}
      </div>
    </section>
  );
}
