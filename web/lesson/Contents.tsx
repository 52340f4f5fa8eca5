import type { ComponentChildren } from "preact";
import { chapters, stepIds } from "../state/opening";
import { shownSteps } from "../state/store";
import { t } from "../text/catalogue";
import { Say } from "../text/Say";
import { goTo } from "./navigation";

export const stepNumber = (step: string) => stepIds.indexOf(step) + 1;

export const shownChapters = () =>
  Object.entries(chapters)
    .map(([name, steps]) => ({ name, steps: steps.filter((step) => shownSteps.value.includes(step)) }))
    .filter(({ steps }) => steps.length);

/** The fragment holds the state, so the link scrolls by itself and leaves it alone. */
export function StepLink({ step, children }: { step: string; children: ComponentChildren }) {
  function follow(event: MouseEvent): void {
    event.preventDefault();
    goTo(step);
  }
  return (
    <a href={`#step-${step}`} onClick={follow}>
      {children}
    </a>
  );
}

export function Contents() {
  return (
    <details class="contents">
      <summary>{t("contents", { count: shownSteps.value.length })}</summary>
      <nav aria-label={t("tab.lesson")}>
        {shownChapters().map(({ name, steps }) => (
          <div>
            <strong>
              <Say id={`lesson.chapter.${name}`} />
            </strong>
            <ol>
              {steps.map((step) => (
                <li value={stepNumber(step)}>
                  <StepLink step={step}>
                    <Say id={`lesson.${step}.title`} />
                  </StepLink>
                </li>
              ))}
            </ol>
          </div>
        ))}
      </nav>
    </details>
  );
}
