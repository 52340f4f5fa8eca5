// The whole state, in one table. Links, embeds and saved files store exactly this, so a field's meaning never changes.

import {
  type Check,
  flag,
  insist,
  listOf,
  number,
  oneOf,
  orNull,
  pairOf,
  positive,
  shaped,
  text,
  whole,
} from "./checks";
import type { Box, Dataset } from "./replies";

export const TABS = ["lesson", "data", "watch", "sweep", "practice"] as const;
export const PANELS = ["plot", "summary", ...TABS] as const;
export const CONTROLS = ["examples", "margin", "C", "kernel", "zoom", "language"] as const;
export const KERNELS = ["linear", "poly", "rbf"] as const;
export const LARGEST_SEED = 1e9;

/** Numbers arrive as JSON lists from links, and as typed arrays from Python and from storage. */
const numbers: Check<ArrayLike<number>> = (value) =>
  value instanceof Float64Array || value instanceof Int32Array ? value : listOf(number(), 5e6)(value);

export const checkDataset: Check<Dataset> = (value) => {
  const data = shaped({
    X: numbers,
    labels: numbers,
    classes: listOf(text),
    features: listOf(text),
    label: text,
  })(value);
  const labels = Int32Array.from(data.labels);
  insist(data.features.length > 0 && data.X.length === labels.length * data.features.length);
  insist(
    labels.every((label, row) => label === data.labels[row] && label >= 0 && label < data.classes.length),
  );
  return { ...data, X: Float64Array.from(data.X), labels };
};

const workFields = shaped({
  data: checkDataset,
  hard: flag,
  C: positive,
  kernel: oneOf(...KERNELS),
  /** Null asks for γ from the data. */
  gamma: orNull(positive),
  degree: whole(1),
  coef0: number(0),
  standardize: flag,
  holdout: number(0, 0.9),
  seed: whole(0, LARGEST_SEED),
  /** The −1 class and the +1 class. */
  pair: pairOf(whole()),
  /** The two columns to solve in, or null for all. */
  plane: orNull(pairOf(whole())),
  votes: flag,
  /** Null once the points are no longer the example's. */
  example: orNull(text),
  cloud: orNull(shaped({ size: whole(2, 200_000), noise: number(0, 10), seed: whole(0, LARGEST_SEED) })),
});

/** What undo and redo cover. */
export type Work = ReturnType<typeof workFields>;

export const checkWork: Check<Work> = (value) => {
  const work = workFields(value);
  insist(work.pair[0] !== work.pair[1] && work.pair.every((label) => label < work.data.classes.length));
  insist((work.plane ?? []).every((column) => column < work.data.features.length));
  return work;
};

const box: Check<Box> = (value) => {
  const [left = 0, right = 0, bottom = 0, top = 0] = listOf(number(), 4)(value);
  insist(left < right && bottom < top);
  return [left, right, bottom, top];
};

const field = <T>(check: Check<T>, initial: NoInfer<T>) => ({ check, initial });

export const VIEW_FIELDS = {
  language: field(oneOf("en", "zh-CN"), "en"),
  theme: field(oneOf("auto", "light", "dark"), "auto"),
  symbol: field(oneOf("lambda", "alpha"), "lambda"),
  tab: field(oneOf(...TABS), "lesson"),
  /** Null is the summary. */
  step: field(orNull(text), null),
  presenting: field(flag, false),
  /** Null fits the plot to the points. */
  box: field(orNull(box), null),
  snap: field(flag, false),
  // Inside the steps.
  jitter: field(number(0, 1.2), 0.5),
  scale: field(number(0.25, 4), 2),
  shift: field(number(-1, 1), 0.5),
  pick: field(orNull(whole()), null),
  probe: field(orNull(listOf(number(), 2)), null),
  unfolded: field(listOf(text, 100), []),
  // Watching SMO.
  moment: field(whole(), 0),
  /** Null while the solver chooses. */
  ownPairs: field(orNull(listOf(pairOf(whole()), 500)), null),
  // Practice.
  game: field(oneOf("challenge", "exercise"), "challenge"),
  handles: field(orNull(pairOf(pairOf(number()))), null),
  solverShown: field(flag, false),
  level: field(whole(1, 3), 1),
  exercise: field(whole(0, LARGEST_SEED), 1),
  typed: field(listOf(text, 9), []),
  checked: field(orNull(listOf(text, 9)), null),
  hints: field(whole(0, 100), 0),
  // What an embed shows.
  panels: field(listOf(oneOf(...PANELS)), ["plot", "summary", "lesson"]),
  steps: field(orNull(listOf(text, 100)), null),
  controls: field(listOf(oneOf(...CONTROLS)), ["margin", "C", "zoom"]),
  editable: field(flag, true),
};

export type View = { [K in keyof typeof VIEW_FIELDS]: (typeof VIEW_FIELDS)[K]["initial"] };

export interface State {
  work: Work;
  view: View;
}

/** A field that is absent takes its initial value, so fields can be added without a new version. */
export const checkView: Check<View> = (value) => {
  insist(typeof value === "object" && value !== null);
  const entries = Object.entries(VIEW_FIELDS).map(([name, { check, initial }]) => [
    name,
    name in value ? check((value as never)[name]) : initial,
  ]);
  return Object.fromEntries(entries);
};
