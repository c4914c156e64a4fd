import type { ControlProps } from "../controls/control.ts";
import type { Screen } from "../page.ts";
import { Body } from "./screen.tsx";
import { Text } from "./basic.tsx";

/** What an adapter puts in place of its frame's title bar. Scripts reach the title by `id`. */
export function titleBar(id: ControlProps["id"]): Screen {
  return {
    title: "",
    frame: {},
    build: (page) => (
      <Body>
        <Text id={id} tag="h1" value={page.placement.parent?.screen.title} />
      </Body>
    ),
  };
}

/** What an adapter puts in place of its frame's help panel: the texts in one map of the parent screen. */
export function helpPanel(map: string): Screen {
  return {
    title: "",
    frame: {},
    build: (page) => {
      const texts = page.placement.parent?.members.has(map)
        ? Object.values(page.placement.parent.collection(map).payload())
        : [];
      const plain = (html: unknown) => new DOMParser().parseFromString(String(html), "text/html").body.textContent;
      return (
        texts.length > 0 && (
          <details>
            <summary>화면 설명</summary>
            <pre>{texts.map(plain).join("\n")}</pre>
          </details>
        )
      );
    },
  };
}
