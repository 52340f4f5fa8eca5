import { kernel, shownSteps, shows, view } from "../state/store";
import { Say } from "../text/Say";
import { Contents, shownChapters } from "./Contents";
import { Step } from "./Step";
import { Summary } from "./Summary";

function Chapter({ name, steps }: { name: string; steps: string[] }) {
  return (
    <>
      <h2 class="chapter">
        <Say id={`lesson.chapter.${name}`} />
      </h2>
      {kernel.value !== "linear" && (name === "hard" || name === "soft") && (
        <p class="note">
          <Say id="lesson.feature_space" />
        </p>
      )}
      {steps.map((id) => (
        <Step key={id} id={id} />
      ))}
    </>
  );
}

function Slide() {
  const step = view.step.value ?? "";
  const chapter = shownChapters().find(({ steps }) => steps.includes(step));
  return chapter ? <Chapter name={chapter.name} steps={[step]} /> : <Summary />;
}

export function Lesson() {
  if (view.presenting.value) return <Slide />;
  return (
    <>
      {shows("summary") && <Summary />}
      {shownSteps.value.length > 3 && <Contents />}
      {shownChapters().map((chapter) => (
        <Chapter key={chapter.name} {...chapter} />
      ))}
    </>
  );
}
