// Classes differ in shape as well as in colour. With two, −1 is the square and +1 the circle.

const polygon = (corners: number, radius: number, turn = 0, inner = radius) =>
  `M${Array.from({ length: corners }, (_, k) => {
    const angle = (2 * Math.PI * (k + turn)) / corners;
    const reach = k % 2 ? inner : radius;
    return `${(reach * Math.sin(angle)).toFixed(2)},${(-reach * Math.cos(angle)).toFixed(2)}`;
  }).join("L")}Z`;

const GLYPHS = [
  polygon(4, 8.6, 0.5),
  "M-7,0a7,7 0 1 0 14,0a7,7 0 1 0 -14,0Z",
  polygon(3, 9.5),
  polygon(4, 8.8),
  polygon(3, 9.5, 0.5),
  polygon(10, 10, 0, 4.8),
  polygon(8, 10, 0, 4.2),
  polygon(8, 10, 1, 4.2),
];

export const glyph = (label: number) => GLYPHS[label % GLYPHS.length] ?? "";
export const colour = (label: number) => `class-${label % GLYPHS.length}`;

/** The halo's area beyond the point itself is in proportion to λ. */
export const haloRadius = (size: number) => Math.sqrt(110 + 190 * size);
