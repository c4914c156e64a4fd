/** A list of the verified screens, the chosen one, and the requests that it has sent. */
import { Component, type ReactNode, useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { ScreenView } from "#runtime";
import { previewHost, type Screens, type Shown } from "./host.ts";

export function start(screens: Screens): void {
  createRoot(document.getElementById("app")!).render(<App screens={screens} />);
}

function App({ screens }: { screens: Screens }) {
  const names = Object.keys(screens);
  const inAddress = (): Shown => ({ name: decodeURI(location.hash.slice(1)) || names[0] });
  const [shown, show] = useState(inAddress);
  const [view, setView] = useState<ReactNode>();
  const [requests, setRequests] = useState<string[]>([]);
  useEffect(() => addEventListener("hashchange", () => show(inAddress())), []);
  useEffect(() => {
    setRequests([]);
    setView(undefined);
    screens[shown.name]?.().then(({ default: screen, samples }) => {
      const log = (line: string) => setRequests((lines) => [...lines, line]);
      const host = previewHost({ screens, current: shown.name, samples, show, log });
      const parameters = shown.parameters ?? structuredClone(samples?.parameters);
      setView(
        <Failure key={performance.now()}>
          <ScreenView {...{ screen, host, parameters }} />
        </Failure>,
      );
    });
  }, [shown]);
  return (
    <>
      <nav>
        {names.map((name) => (
          <a key={name} href={`#${name}`} aria-current={name === shown.name}>
            {name}
          </a>
        ))}
      </nav>
      <main>
        {shown.name in screens ? (
          view
        ) : (
          <p>
            No such screen is verified yet. Run <code>workbench loop run</code>, then reload.
          </p>
        )}
        <ol id="requests">
          {requests.map((line, at) => (
            <li key={at}>{line}</li>
          ))}
        </ol>
      </main>
    </>
  );
}

/** Keeps the list of screens when one cannot be shown. */
class Failure extends Component<{ children: ReactNode }, { error?: unknown }> {
  state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown) {
    return { error };
  }

  render() {
    return this.state.error ? <p className="w2-error">{String(this.state.error)}</p> : this.props.children;
  }
}
