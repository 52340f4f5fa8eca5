// The shapes of what Python sends. See py/svmlab/bridge.

export interface Message {
  id: string;
  values: Record<string, string | number>;
}

export type Point = [number, number];
/** Left, right, bottom, top. */
export type Box = [number, number, number, number];
export type Margin = "hard" | "soft";

export interface Mark {
  shape:
    | "path"
    | "segments"
    | "polygon"
    | "arrow"
    | "line"
    | "band"
    | "normal"
    | "disc"
    | "dot"
    | "ring"
    | "label";
  points: Point[];
  tone: string;
  label: string;
  dashed?: boolean;
  bold?: boolean;
  faint?: boolean;
  probe?: boolean;
  row?: number | null;
}

export interface Field {
  frame: Box;
  size: number;
  values: ArrayLike<number>;
  levels?: number[];
}

export const ROLES = ["outside", "free", "bound", "held_out", "other_class"] as const;

export interface Scene {
  title: Message;
  status: "drawn" | "no_boundary" | "not_separable" | "unproven";
  /** Indices into ROLES, one for each row. */
  roles: ArrayLike<number>;
  sizes: ArrayLike<number>;
  marks: Mark[];
  /** Units up for each unit across, at which lengths and angles are true. */
  aspect: number;
  projection?: "along_w" | "main" | "histogram";
  points?: ArrayLike<number>;
  field?: Field;
  votes?: Field;
}

export type Cell = string | Message;

export interface ChartBlock {
  kind: "chart";
  caption: Message;
  axes: [string, string];
  marks: Mark[];
  frame?: Box;
  field?: Field;
  square?: boolean;
  tall?: boolean;
  half?: boolean;
  unmarked?: boolean;
  whole?: boolean;
}

export interface TableBlock {
  kind: "table";
  head: Cell[];
  rows: { row: number | null; cells: Cell[] }[];
  total: number;
}

export interface HeatBlock {
  kind: "heat";
  caption: Message;
  rows: number[];
  values: number[];
}

export type ControlBlock = { kind: "control" } & (
  | { name: "jitter" | "scale" | "shift"; reads: string }
  | { name: "pick"; choices: { row: number; free: boolean }[]; picked: number }
  | { name: "probe"; at: number[] }
  | { name: "example"; example: string }
  | { name: "jump" | "unfold"; step: string }
  | { name: "margin"; margin: Margin }
  | { name: "soften" | "watch" | "kernel" | "cost" }
);

export type Block =
  | ({ kind: "text"; tone: string } & Message)
  | { kind: "math"; lines: string[] }
  | { kind: "fold"; title: Message; blocks: Block[] }
  | TableBlock
  | ChartBlock
  | HeatBlock
  | ControlBlock;

export interface Step {
  id: string;
  margin: Margin;
  theory: Block[];
  borrowed: boolean;
  yours: Block[];
  look: Message | null;
  marks: Mark[];
}

export interface LessonReply {
  summary: {
    lines: { name: string; step: string; tex: string; value: unknown }[];
    blocks: Block[];
    spoken: Message;
  };
  steps: Step[];
  scenes: Partial<Record<Margin | "votes", Scene>>;
  gamma: number | null;
  suggestsStandardizing: boolean;
}

export interface Dataset {
  /** Row by row. */
  X: Float64Array;
  labels: Int32Array;
  classes: string[];
  features: string[];
  label: string;
}

export interface WatchReply {
  at: number;
  known: number;
  finished: boolean;
  optimal: boolean;
  head: Block[];
  working: Block[];
  scene: Scene;
}

export interface SweepReply {
  range: Point;
  samples: { C: number; width: number | null; support: number; errors: number }[];
  progress: number;
  threshold: number | null;
  blocks: Block[];
}

export interface ChallengeReply {
  handles: Point[];
  share: number;
  blocks: Block[];
  scene: Scene;
}

export interface ExerciseReply {
  data: Dataset;
  statement: Block[];
  hints: Block[][];
  hintCount: number;
  verdict: { right: boolean; message: Message } | null;
  scene: Scene;
}

export interface ReadReply {
  format: string;
  rows: number;
  width: number;
  columns: { name: string; kind: string }[];
  head: string[][];
  label: string | null;
  doubt: Message | null;
  notes: Message[];
  classes: [string, number][];
  data: Dataset | null;
}

export type Reply<T> = T | { error: Message };

export const isError = <T extends object>(reply: Reply<T>): reply is { error: Message } => "error" in reply;
