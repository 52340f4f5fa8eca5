import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

let observer: ResizeObserver | undefined;

/** Once measured, only a box that really scrolls is a tab stop. */
function markIfScrollable(entries: ResizeObserverEntry[]): void {
  for (const { target } of entries) {
    const box = target.closest(".scroller") as HTMLElement | null;
    if (box && box.scrollWidth > box.clientWidth) box.tabIndex = 0;
    else box?.removeAttribute("tabindex");
  }
}

/** What is too wide for a phone scrolls by itself, rather than pushing the page sideways. */
export function Scroller({ class: kind, children }: { class: string; children: ComponentChildren }) {
  const content = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const parts = [content.current, content.current?.parentElement] as Element[];
    observer ??= new ResizeObserver(markIfScrollable);
    for (const part of parts) observer.observe(part);
    return () => {
      for (const part of parts) observer?.unobserve(part);
    };
  }, []);
  return (
    <div class={`scroller ${kind}`} tabindex={0}>
      <div ref={content}>{children}</div>
    </div>
  );
}
