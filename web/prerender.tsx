// The build puts this in the HTML, so that the first lesson can be read before any script runs.

import { renderToString } from "preact-render-to-string";
import { App } from "./shell/App";

export const prerender = (): string => renderToString(<App />);
