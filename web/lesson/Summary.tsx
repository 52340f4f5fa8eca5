import { computed } from "@preact/signals";
import { lesson } from "../engine/questions";
import { isConcealed, stage } from "../engine/stage";
import { choosePair, pairOptions } from "../shell/Settings";
import { change, classes, embedded, pair, shownSteps, view, work } from "../state/store";
import { plain, t } from "../text/catalogue";
import { Say } from "../text/Say";
import { Tex } from "../text/Tex";
import { Button, Segments } from "../widgets/choices";
import { Scroller } from "../widgets/Scroller";
import { Blocks } from "./Blocks";
import { StepLink } from "./Contents";
import { Reveal } from "./Step";

const example = computed(() =>
  work.value.cloud ? "random" : work.value.example && `about.${work.value.example}`,
);

const lead = computed(() => (stage.value.movable ? "summary.lead" : "summary.lead_fixed"));

/** With more than two classes, the numbers belong to one pair. */
function Pairs() {
  const [negative = "", positive = ""] = pair.value.map((label) => classes.value[label]);
  const options = pairOptions();
  return (
    <>
      <p>{t("summary.pair", { negative, positive })}</p>
      {options.length <= 10 && (
        <Segments
          label={t("summary.pairs")}
          value={pair.value.join()}
          options={options}
          onChange={choosePair}
        />
      )}
    </>
  );
}

function Answer() {
  const summary = lesson.answer.value?.summary;
  const problem = lesson.error.value;
  if (!summary)
    return <p class={problem ? "bad" : "waiting"}>{problem ? <Say {...problem} /> : t("summary.waiting")}</p>;
  return (
    <div class="answer">
      {summary.lines.length > 0 && (
        <dl>
          {summary.lines.map(({ name, step, tex, value }) => {
            const caption = plain({ id: `lesson.summary.${name}`, values: {} });
            return (
              <div class="result-line">
                <dt>
                  {shownSteps.value.includes(step) ? <StepLink step={step}>{caption}</StepLink> : caption}
                </dt>
                <dd data-testid={name} data-value={JSON.stringify(value)}>
                  <Scroller class="line">
                    <Tex source={tex} large />
                  </Scroller>
                </dd>
              </div>
            );
          })}
        </dl>
      )}
      <Blocks blocks={summary.blocks} />
      {lesson.answer.value?.suggestsStandardizing && !embedded && (
        <p class="note">
          {t("data.suggest")}{" "}
          <Button onClick={() => change({ standardize: true })}>{t("data.standardise_now")}</Button>
        </p>
      )}
    </div>
  );
}

export function Summary() {
  return (
    <section id="summary" tabindex={-1} aria-labelledby="summary-title">
      <h2 id="summary-title">{t("summary.title")}</h2>
      {!view.presenting.value && <p class="lead">{t(lead.value)}</p>}
      {classes.value.length > 2 && <Pairs />}
      <div class="card">{isConcealed.value ? <Reveal /> : <Answer />}</div>
      {example.value && (
        <p class="credit">
          <Say id={`example.${example.value}`} />
        </p>
      )}
    </section>
  );
}
