// Many points, stamped straight into pixels: one pass, whatever their number.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Stage } from "../engine/stage";
import { lit, selected, view } from "../state/store";
import { colour, glyph } from "./glyphs";
import type { Viewport } from "./viewport";

const OPACITY_BY_ROLE = [0.5, 1, 0.9, 0.3, 0.12];

interface Stamp {
  offsets: number[];
  rgb: Uint8ClampedArray;
}

function stampOf(label: number, radius: number, canvas: HTMLCanvasElement): Stamp {
  const side = 2 * Math.ceil(1.5 * radius) + 1;
  const middle = side >> 1;
  const scratch = new OffscreenCanvas(side, side).getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  canvas.setAttribute("class", colour(label));
  scratch.fillStyle = getComputedStyle(canvas).color;
  scratch.setTransform(radius / 7, 0, 0, radius / 7, side / 2, side / 2);
  scratch.fill(new Path2D(glyph(label)));
  const { data } = scratch.getImageData(0, 0, side, side);
  const offsets: number[] = [];
  for (let k = 0; k < side * side; k++) {
    if ((data[4 * k + 3] ?? 0) > 110)
      offsets.push((Math.floor(k / side) - middle) * canvas.width + (k % side) - middle);
  }
  const centre = 4 * (middle * side + middle);
  return { offsets, rgb: data.slice(centre, centre + 3) };
}

function paint(
  canvas: HTMLCanvasElement,
  { data, points, scene }: Stage,
  { width, height, frame }: Viewport,
): void {
  const count = points.length / 2;
  const density = count > 20_000 ? 1 : Math.min(2, devicePixelRatio);
  const [wide, high] = [Math.round(width * density), Math.round(height * density)];
  [canvas.width, canvas.height] = [wide, high];
  const radius = density * (count > 20_000 ? 1.4 : count > 3000 ? 2 : 3);
  const stamps = data.classes.map((_, label) => stampOf(label, radius, canvas));
  const inks = stamps.map(({ rgb: [red = 0, green = 0, blue = 0] }) =>
    OPACITY_BY_ROLE.map((opacity) => ((255 * opacity) << 24) | (blue << 16) | (green << 8) | red),
  );
  const image = new ImageData(wide, high);
  const pixels = new Int32Array(image.data.buffer);
  const [perX, perY] = [wide / (frame[1] - frame[0]), high / (frame[3] - frame[2])];
  const edge = 1.5 * radius + 1;
  // A stride that is prime visits the rows out of order, so that a sorted file does not hide one class under another.
  const stride = count % 7919 ? 7919 : 1;
  for (let k = 0, row = 0; k < count; k++, row = (row + stride) % count) {
    const x = ((points[2 * row] ?? 0) - frame[0]) * perX;
    const y = (frame[3] - (points[2 * row + 1] ?? 0)) * perY;
    if (!(x > edge && x < wide - edge && y > edge && y < high - edge)) continue;
    const label = data.labels[row] ?? 0;
    const ink = inks[label]?.[scene?.roles[row] ?? 0] ?? 0;
    const centre = Math.floor(y) * wide + Math.floor(x);
    for (const offset of stamps[label]?.offsets ?? []) pixels[centre + offset] = ink;
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

export function Cloud({ stage, viewport }: { stage: Stage; viewport: Viewport }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (canvas.current) paint(canvas.current, stage, viewport);
  }, [stage.points, stage.data, stage.scene?.roles, viewport, view.theme.value]);
  return <canvas ref={canvas} />;
}

/** Stands in for the point elements that a cloud lacks. */
export function Spotlight({ stage: { points }, viewport }: { stage: Stage; viewport: Viewport }) {
  const row = lit.value ?? selected.value;
  if (row === null || 2 * row >= points.length) return null;
  const [x, y] = viewport.toPixel([points[2 * row] ?? 0, points[2 * row + 1] ?? 0]);
  return <circle class="spotlight" cx={x} cy={y} r={11} />;
}
