import { sweep } from "../engine/questions";
import { Blocks } from "../lesson/Blocks";
import { Chart } from "../plot/Chart";
import { roundedPower, setC } from "../shell/Settings";
import type { ChartBlock, Mark, Point, SweepReply } from "../state/replies";
import { work } from "../state/store";
import { t } from "../text/catalogue";
import { powerOfTen } from "../text/names";
import { Say } from "../text/Say";
import { Button, Slider } from "../widgets/choices";
import { Waiting } from "./Waiting";

const MEASURES = ["width", "support", "errors"] as const;

function chartOf(measure: (typeof MEASURES)[number], { range, samples, threshold }: SweepReply): ChartBlock {
  // The band's width runs over several powers of ten, so it is drawn by them too.
  const scale = measure === "width" ? Math.log10 : (value: number) => value;
  const points = samples.flatMap((sample): Point[] => {
    const value = sample[measure];
    return value === null ? [] : [[Math.log10(sample.C), scale(value)]];
  });
  const heights = points.map(([, y]) => y);
  const low = measure === "width" ? Math.floor(Math.min(Math.max(0, ...heights), ...heights)) : 0;
  const high = Math.max(low + 1, ...heights);
  const top = high + 0.45 * (high - low);
  const upright = (C: number, tone: string, label: string): Mark[] => [
    {
      shape: "path",
      points: [
        [Math.log10(C), low],
        [Math.log10(C), top],
      ],
      tone,
      label: "",
      dashed: tone === "good",
    },
    {
      shape: "label",
      points: [[Math.log10(C), high + (tone === "good" ? 0.28 : 0.1) * (high - low)]],
      tone,
      label,
    },
  ];
  const marks: Mark[] = [
    ...(threshold ? upright(threshold, "good", "max λ") : []),
    ...(work.value.hard ? [] : upright(work.value.C, "ink", `C = ${work.value.C}`)),
    { shape: "path", points, tone: "accent", label: "", bold: true },
  ];
  const caption = { id: `page.sweep.${measure}`, values: {} };
  return {
    kind: "chart",
    caption,
    axes: ["C", ""],
    marks,
    frame: [Math.log10(range[0]), Math.log10(range[1]) + 0.25, low, top],
  };
}

function Charts({ found }: { found: SweepReply }) {
  const { C } = work.value;
  const [low = 0, high = 0] = found.range.map(Math.log10);
  const pick = (power: number) => setC(roundedPower(Math.max(low, Math.min(high, power))));
  const { threshold } = found;
  return (
    <>
      {found.progress < 1 && <progress aria-label={t("progress.name")} value={found.progress} />}
      <div class="row">
        <i aria-hidden="true">C</i>
        <Slider
          label={t("sweep.slider")}
          value={Math.log10(C)}
          range={[low, high, 0.05]}
          reads={String(C)}
          onInput={pick}
        />
        {threshold && <Button onClick={() => setC(threshold)}>{t("sweep.to_threshold")}</Button>}
      </div>
      {MEASURES.map((measure) => (
        <Chart
          chart={chartOf(measure, found)}
          height={165}
          format={powerOfTen}
          formatUp={measure === "width" ? powerOfTen : String}
          onPick={pick}
        />
      ))}
      <Blocks blocks={found.blocks} />
    </>
  );
}

export function SweepPanel() {
  const found = sweep.answer.value;
  return (
    <>
      <h2>{t("sweep.title")}</h2>
      <p class="lead">
        <Say id="page.sweep.lead" />
      </p>
      {found ? <Charts found={found} /> : <Waiting on={sweep} />}
    </>
  );
}
