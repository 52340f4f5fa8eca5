import "katex/dist/katex.min.css";
import "./styles/index.css";
import { render } from "preact";
import { afterRender, followReading, scrollToStep } from "./lesson/navigation";
import { App } from "./shell/App";
import { listen } from "./shell/listeners";
import { keepAddress, readAddress } from "./state/address";

async function main(): Promise<void> {
  await readAddress();
  listen();
  const app = document.getElementById("app") as HTMLElement;
  app.replaceChildren();
  app.className = "";
  render(<App />, app);

  history.scrollRestoration = "manual";
  scrollToStep();
  followReading();
  keepAddress(() => afterRender(scrollToStep));
}

main();
