import type { Point } from "../state/replies";

/** Reports an element's size whenever it changes, but not while it is hidden. Returns the way to stop. */
export function observeSize(element: Element, report: (size: Point) => void): () => void {
  const observer = new ResizeObserver(([entry]) => {
    const { width = 0, height = 0 } = entry?.contentRect ?? {};
    // Drawing at the new size within this callback would be reported as a resize loop.
    if (width > 0 && height > 0) requestAnimationFrame(() => report([width, height]));
  });
  observer.observe(element);
  return () => observer.disconnect();
}
