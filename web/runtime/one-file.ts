// svmlab.html, with a state inside.

const FRAGMENT = 'meta[name="svmlab-fragment"]';

// Only the one file has that tag. It cannot fetch itself, so it keeps a copy from before the page was drawn.
const pristine = globalThis.document?.querySelector(FRAGMENT)
  ? (document.documentElement.cloneNode(true) as HTMLElement)
  : undefined;
const builtIn = pristine?.querySelector(FRAGMENT)?.getAttribute("content") ?? "";

export function builtInFragment(): string {
  return builtIn;
}

async function fetchOneFile(): Promise<HTMLElement> {
  const response = await fetch("svmlab.html", { cache: "no-cache" });
  return new DOMParser().parseFromString(await response.text(), "text/html").documentElement;
}

/** Rejects if the site does not send the whole file. */
export async function oneFileWith(fragment: string): Promise<Blob> {
  const page = pristine ?? (await fetchOneFile());
  const slot = page.querySelector(FRAGMENT);
  if (!slot || !page.querySelector("#svmlab-main")?.textContent?.endsWith("//end")) {
    throw new Error("svmlab.html is missing or cut off");
  }
  slot.setAttribute("content", fragment);
  return new Blob(["<!doctype html>\n", page.outerHTML], { type: "text/html" });
}
