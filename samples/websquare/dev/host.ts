/** The application around a screen that is shown for a look: captures for a server, and samples where there are none. */
import { type Host, type Json, type Screen, sendTo } from "#runtime";
import { popupReplies, sampleParent, sampleReply, standIn } from "../checks/derived.ts";
import type { Ir } from "../checks/ir.ts";

/** By path under out/screens, with no suffix. */
export type Screens = Record<string, () => Promise<{ default: Screen; samples?: Samples }>>;
export type Samples = Pick<Ir, "parameters" | "reply" | "aliases"> & Partial<Pick<Ir, "parent">>;

export interface Shown {
  name: string;
  parameters?: Json;
}

interface Preview {
  screens: Screens;
  current: string;
  samples?: Samples;
  show(next: Shown): void;
  log(line: string): void;
}

export function previewHost({ screens, current, samples, show, log }: Preview): Host {
  const find = (url: string) => {
    const parts = url.replace(/\.xml.*/, "").split("/");
    const siblings = Object.keys(screens).filter((name) => name.split("/")[0] === current.split("/")[0]);
    const found = parts.flatMap((_, start) =>
      siblings.filter((name) => name.endsWith(`/${parts.slice(start).join("/")}`)),
    );
    if (!found.length) throw new Error(`${url} is not among the verified screens.`);
    return found[0];
  };
  const host: Host = {
    async send(request) {
      const reply = await sendTo("/replay")(request);
      const isCaptured = reply.status !== 404;
      log(
        `${request.method} ${request.url} (${isCaptured ? "captured" : "derived"} reply) ${JSON.stringify(request.body) ?? ""}`,
      );
      // Screens share addresses, as for common codes, so a captured reply may lack this one's targets.
      const { default: screen } = await screens[current]();
      const derived = { ...(await popupReplies(screen)), ...samples?.reply, ...sampleReply(request.submission) };
      if (isCaptured && reply.status !== 200) return reply;
      return { status: 200, text: JSON.stringify({ ...derived, ...(isCaptured ? JSON.parse(reply.text) : {}) }) };
    },
    load: async (url) => (await screens[find(url)]()).default,
    navigate: (url, parameters) => show({ name: find(url), parameters }),
    download(name, data) {
      const href = URL.createObjectURL(new Blob([new Uint8Array(data)]));
      Object.assign(document.createElement("a"), { href, download: name }).click();
    },
    report: console.error,
    user: { id: "preview", isAdmin: true },
    outerCollection: (name) => standIn(samples?.aliases ?? [], name, host),
  };
  const parent = samples?.parent ?? { collections: [], controls: [], handlers: [] };
  host.outerPage = sampleParent(parent, host, (name, values) => log(`parent: ${name} ${JSON.stringify(values)}`));
  return host;
}
