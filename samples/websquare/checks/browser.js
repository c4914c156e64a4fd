/** Gives Node a DOM. Load it with `--import` ahead of tsx, through which it would load four times slower. */
import { GlobalRegistrator } from "@happy-dom/global-registrator";

// A replay is on another origin than the page, so requests keep to Node's own `fetch`.
const nodeFetch = fetch;
GlobalRegistrator.register({ url: "http://localhost/" });
globalThis.fetch = nodeFetch;
// The user of a test agrees to everything.
Object.assign(globalThis, {
  alert: (message) => console.info(message),
  confirm: () => true,
  prompt: (_, answer = "") => answer,
});
// Every browser has this and happy-dom does not. False is how a browser refuses a command.
document.execCommand = () => false;
