import type { HeatBlock } from "../state/replies";
import { plain } from "../text/catalogue";
import { Say } from "../text/Say";

const SHADES = 16;

export function HeatMap({ block: { caption, rows, values } }: { block: HeatBlock }) {
  const size = rows.length;
  const largest = Math.max(...values.map(Math.abs)) || 1;
  // One path for each shade is far lighter than an element for each cell.
  const cells = new Map<number, string>();
  values.forEach((value, k) => {
    const shade = Math.round((SHADES * value) / largest);
    cells.set(shade, `${cells.get(shade) ?? ""}M${k % size},${Math.floor(k / size)}h1v1h-1Z`);
  });
  return (
    <figure class="chart heat">
      <svg class="figure" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={plain(caption)}>
        {[...cells].map(([shade, d]) => (
          <path
            class={shade < 0 ? "tone-bad" : "tone-accent"}
            fill="currentColor"
            fill-opacity={Math.abs(shade) / SHADES}
            d={d}
          />
        ))}
        {rows.map((row, place) => (
          <rect class="strip" data-point={row} y={place} width={size} height={1} />
        ))}
      </svg>
      <figcaption>
        <Say {...caption} />
      </figcaption>
    </figure>
  );
}
