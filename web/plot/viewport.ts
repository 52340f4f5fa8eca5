// From the plane to pixels and back.

import { tickStep } from "d3-array";
import type { Box, Point } from "../state/replies";

/** Past this ratio between the two ranges, equal scales would flatten the picture. */
const WIDEST_RATIO = 10;

/** SVG takes only finite numbers, and this far out nothing is seen. */
const drawable = (pixel: number) => Math.max(-1e15, Math.min(1e15, pixel)) || 0;

export interface Viewport {
  width: number;
  height: number;
  frame: Box;
  /** Lengths and angles are true. */
  isotropic: boolean;
  toPixel(point: Point): Point;
  toPlane(pixel: Point): Point;
}

export function boxAround(points: ArrayLike<number>, padding: number, aspect = 1): Box {
  if (!points.length) return [0, 5, 0, 5];
  let [left, right, bottom, top] = [Infinity, -Infinity, Infinity, -Infinity];
  for (let k = 0; k < points.length; k += 2) {
    const x = points[k] ?? 0;
    const y = points[k + 1] ?? 0;
    left = Math.min(left, x);
    right = Math.max(right, x);
    bottom = Math.min(bottom, y);
    top = Math.max(top, y);
  }
  const width = right - left || (top - bottom) / aspect / 4 || Math.abs(left) / 4 || 2;
  const height = top - bottom || (width * aspect) / 4;
  const [x, y] = [(left + right) / 2, (bottom + top) / 2];
  return zoomed([x - width / 2, x + width / 2, y - height / 2, y + height / 2], 1 + 2 * padding);
}

export function zoomed([left, right, bottom, top]: Box, factor: number, about?: Point): Box {
  const [x, y] = about ?? [(left + right) / 2, (bottom + top) / 2];
  return [
    x + (left - x) * factor,
    x + (right - x) * factor,
    y + (bottom - y) * factor,
    y + (top - y) * factor,
  ];
}

export const shifted = ([left, right, bottom, top]: Box, [x, y]: Point): Box => [
  left + x,
  right + x,
  bottom + y,
  top + y,
];

export const contains = ([left, right, bottom, top]: Box, [x, y]: Point) =>
  x >= left && x <= right && y >= bottom && y <= top;

/** Shows at least `box`. With an `aspect`, the scales are made equal if the box allows it. */
export function viewportOf(box: Box, width: number, height: number, aspect: number | null): Viewport {
  let [spanX, spanY] = [box[1] - box[0], box[3] - box[2]];
  const ratio = (spanX * (aspect ?? 1)) / spanY;
  const isotropic = aspect !== null && ratio <= WIDEST_RATIO && ratio >= 1 / WIDEST_RATIO;
  if (isotropic) {
    const unit = Math.max(spanX / width, spanY / aspect / height);
    [spanX, spanY] = [unit * width, unit * aspect * height];
  }
  const [left, top] = [(box[0] + box[1] - spanX) / 2, (box[2] + box[3] + spanY) / 2];
  return {
    width,
    height,
    frame: [left, left + spanX, top - spanY, top],
    isotropic,
    toPixel: ([x, y]) => [drawable(((x - left) / spanX) * width), drawable(((top - y) / spanY) * height)],
    toPlane: ([x, y]) => [left + (x / width) * spanX, top - (y / height) * spanY],
  };
}

/** The distance between grid lines, across and up, when they are about `pixels` apart. */
export function gridSteps({ frame, width, height }: Viewport, pixels = 70): Point {
  return [tickStep(frame[0], frame[1], width / pixels), tickStep(frame[2], frame[3], height / pixels)];
}

/** A multiple of `step`, as the short decimal that a person would have typed. */
export function roundTo(value: number, step: number): number {
  return Number((Math.round(value / step) * step).toPrecision(15));
}
