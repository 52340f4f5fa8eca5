// The inline script: starts Python at once, and speaks up if the main script never arrives.

import type { Parts } from "./protocol";
import { Supervisor } from "./supervisor";

declare global {
  var svmlabPython: Supervisor;
}

const parts: Parts = JSON.parse(document.getElementById("svmlab-parts")?.textContent ?? "");
for (const part of Object.values(parts)) {
  if (!part.url.startsWith("data:")) part.url = new URL(part.url, location.href).href;
}
globalThis.svmlabPython = new Supervisor(parts);
if (new URLSearchParams(location.search).get("embed") !== "1") svmlabPython.start();

const PATIENCE_MS = 20_000;

function checkPage(): void {
  // python.ts, in the main script, is what listens to the supervisor.
  const arrived = svmlabPython.onStatus !== undefined;
  document.getElementById("svmlab-broken")?.toggleAttribute("hidden", arrived);
  if (!arrived) document.documentElement.dataset.state = "error";
}

addEventListener("DOMContentLoaded", checkPage);
setTimeout(checkPage, PATIENCE_MS);
