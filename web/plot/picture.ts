// The plot as a picture file that needs none of the page's styles.

const PAINT = [
  "fill",
  "fill-opacity",
  "fill-rule",
  "stroke",
  "stroke-width",
  "stroke-opacity",
  "stroke-dasharray",
  "stroke-linecap",
  "stroke-linejoin",
  "opacity",
  "font-family",
  "font-size",
  "font-style",
  "font-weight",
  "paint-order",
];
const SVG = "http://www.w3.org/2000/svg";
const PNG_SCALE = 3;

export function plotAsSvg(): { source: string; width: number; height: number } {
  const plot = document.querySelector("[data-testid=plot]") as SVGSVGElement;
  const { width, height } = plot.viewBox.baseVal;
  const copy = document.createElementNS(SVG, "svg");
  const add = (name: string, attributes: Record<string, string | number>) => {
    const element = copy.appendChild(document.createElementNS(SVG, name));
    for (const [key, value] of Object.entries({ width, height, ...attributes }))
      element.setAttribute(key, String(value));
  };
  for (const [key, value] of Object.entries({ width, height, viewBox: `0 0 ${width} ${height}` }))
    copy.setAttribute(key, String(value));
  add("rect", { fill: getComputedStyle(plot.parentElement as Element).backgroundColor });
  const cloud = plot.parentElement?.querySelector("canvas");
  if (cloud) add("image", { href: cloud.toDataURL() });

  const drawing = plot.cloneNode(true) as SVGSVGElement;
  const twins = drawing.querySelectorAll("*");
  plot.querySelectorAll("*").forEach((original, index) => {
    const twin = twins[index] as Element;
    const style = getComputedStyle(original);
    for (const name of twin.getAttributeNames())
      if (/^(class|role|tabindex|aria-|data-)/.test(name)) twin.removeAttribute(name);
    if (original.matches(".glow")) twin.remove();
    else if (!original.matches("g"))
      for (const name of PAINT)
        twin.setAttribute(name, style.getPropertyValue(name).replaceAll("currentcolor", style.color));
  });
  copy.append(...drawing.childNodes);
  return { source: new XMLSerializer().serializeToString(copy), width, height };
}

export async function plotAsPng(): Promise<Blob> {
  const { source, width, height } = plotAsSvg();
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(source)}`;
  await image.decode();
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [PNG_SCALE * width, PNG_SCALE * height];
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  // toBlob waits for an idle moment, which Chromium can take a second to find.
  return (await fetch(canvas.toDataURL())).blob();
}
