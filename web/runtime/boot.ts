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
  const notice = document.getElementById("svmlab-broken");
  if (!notice) return;
  const sheet = document.querySelector<HTMLLinkElement>("link[rel=stylesheet]");
  // python.ts, in the main script, is what listens to the supervisor.
  notice.hidden = svmlabPython.onStatus !== undefined && !sheet?.dataset.failed;
  if (!notice.hidden && !svmlabPython.onStatus) document.documentElement.dataset.state = "error";
}

addEventListener(
  "error",
  ({ target }) => {
    if (target instanceof HTMLLinkElement) target.dataset.failed = "true";
  },
  true,
);
addEventListener("DOMContentLoaded", checkPage);
addEventListener("load", checkPage);
setTimeout(checkPage, PATIENCE_MS);
