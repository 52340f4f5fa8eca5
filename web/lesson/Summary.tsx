import { computed } from "@preact/signals";
import { lesson } from "../engine/questions";
import { isConcealed } from "../engine/stage";
import { change, embedded, shownSteps, view, work } from "../state/store";
import { plain, t } from "../text/catalogue";
import { Say } from "../text/Say";
import { Tex } from "../text/Tex";
import { Button } from "../widgets/choices";
import { Scroller } from "../widgets/Scroller";
import { Blocks } from "./Blocks";
import { StepLink } from "./Contents";
import { Reveal } from "./Step";

const example = computed(() =>
  work.value.cloud ? "random" : work.value.example && `about.${work.value.example}`,
);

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
              <div>
                <dt>
                  {shownSteps.value.includes(step) ? <StepLink step={step}>{caption}</StepLink> : caption}
                </dt>
                <dd data-testid={name} data-value={JSON.stringify(value)}>
                  <Scroller class="line">
                    <Tex source={tex} />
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
      {!view.presenting.value && <p class="lead">{t("summary.lead")}</p>}
      <div class="card">{isConcealed.value ? <Reveal /> : <Answer />}</div>
      {example.value && (
        <p class="credit">
          <Say id={`example.${example.value}`} />
        </p>
      )}
    </section>
  );
}
