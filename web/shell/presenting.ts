// Full screen, one step at a time. A clicker sends Page Up and Page Down, or the arrows.

import { exercise, watch } from "../engine/questions";
import { isConcealed } from "../engine/stage";
import { afterRender, covered, goTo, scrollToStep } from "../lesson/navigation";
import { revealed, shownSteps, tab, view } from "../state/store";

export function present(on: boolean): void {
  view.presenting.value = on;
  revealed.value = false;
  (document.activeElement as HTMLElement | null)?.blur(); // or Space would press the button that takes its place
  afterRender(scrollToStep);
  // Where full screen is refused, as on an iPhone, the large layout is still worth having.
  if (on && document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(() => {});
  if (!on && document.fullscreenElement) document.exitFullscreen();
}

export const slides = () => [null, ...shownSteps.value];
export const slideIndex = () => Math.max(0, slides().indexOf(view.step.value));

const leftBelow = () => document.documentElement.scrollHeight - innerHeight - scrollY;

function showNumbers(): void {
  const top = document.querySelector(".yours")?.getBoundingClientRect().top ?? 0;
  scrollBy(0, Math.min(leftBelow(), top - covered() - 8));
}

function turnLesson(direction: 1 | -1): void {
  const isPartlyBelow = direction > 0 && leftBelow() > 40;
  const next = slides()[slideIndex() + direction];
  if (isPartlyBelow) {
    scrollBy(0, 0.8 * (innerHeight - covered()));
  } else if (direction > 0 && isConcealed.value) {
    revealed.value = true;
    afterRender(showNumbers);
  } else if (next !== undefined) {
    goTo(next);
  }
}

export function turn(direction: 1 | -1): void {
  if (tab.value === "lesson") {
    turnLesson(direction);
  } else if (tab.value === "watch") {
    view.moment.value = Math.max(0, Math.min(watch.answer.value?.known ?? 0, view.moment.value + direction));
  } else if (tab.value === "practice" && view.game.value === "exercise") {
    view.hints.value = Math.max(
      0,
      Math.min(exercise.answer.value?.hintCount ?? 0, view.hints.value + direction),
    );
  } else if (tab.value === "practice") {
    view.solverShown.value = direction > 0;
  }
}
