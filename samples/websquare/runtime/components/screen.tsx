import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import type { Host } from "../host.ts";
import { type Dialog, Page, type Placement, type Popup, type Screen } from "../page.ts";
import { confirmLeaving } from "../services/windows.ts";
import type { Handler } from "../types.ts";
import { withLineBreaks } from "./basic.tsx";
import { PageContext, usePage } from "./use-control.ts";

interface ScreenProps extends Placement {
  screen: Screen;
  host: Host;
  onOpen?(page: Page): void;
}

/** Shows a converted screen. Give it a new `key` to show another. */
export function ScreenView({ screen, host, onOpen, ...placement }: ScreenProps) {
  const [{ page, content }] = useState(() => {
    const page = new Page(screen, host, placement);
    return { page, content: screen.build(page) };
  });
  useLayoutEffect(() => {
    onOpen?.(page);
    host.onOpen?.(page);
  }, [page]);
  return (
    <PageContext value={page}>
      <ErrorNotice />
      {content}
      <Overlays />
    </PageContext>
  );
}

interface BodyProps {
  className?: string;
  ev?: { onpageload?: Handler; onpageunload?: Handler };
  children?: ReactNode;
}

/** The root of a screen's components. It starts the script once they are all mounted. */
export function Body({ className = "", ev = {}, children }: BodyProps) {
  const page = usePage();
  useEffect(() => {
    page.run(() => ev.onpageload?.());
    page.frame.afterLoad?.(page);
    return () => void page.run(() => ev.onpageunload?.());
  }, [page]);
  useEffect(() => {
    const warn = (event: Event) => page.hasUnsavedChanges && event.preventDefault();
    window.addEventListener("beforeunload", warn);
    return () => window.removeEventListener("beforeunload", warn);
  }, [page]);
  return <div className={`w2-body ${className}`}>{children}</div>;
}

function ErrorNotice() {
  const { error } = usePage();
  return (
    error && (
      <p role="alert" className="w2-error">
        {error}
      </p>
    )
  );
}

function Overlays() {
  const { popups, dialogs } = usePage();
  return (
    <>
      {popups.map((popup) => (
        <PopupWindow key={popup.number} popup={popup} />
      ))}
      {dialogs[0] && <MessageBox dialog={dialogs[0]} />}
    </>
  );
}

function PopupWindow({ popup }: { popup: Popup }) {
  const page = usePage();
  const inner = useRef(page);
  const close = () => {
    page.popups = page.popups.filter((one) => one !== popup);
    page.changed();
  };
  const dismiss = () => {
    if (page.run(() => popup.closeAction?.(popup.id)) !== false) confirmLeaving(inner.current, close);
  };
  return (
    <div className="w2-backdrop">
      <section role="dialog" aria-label={popup.title} style={{ width: popup.width }}>
        <header>
          {popup.title}
          <button type="button" aria-label="닫기" onClick={dismiss}>
            ×
          </button>
        </header>
        <ScreenView
          screen={popup.screen}
          host={page.host}
          parent={page}
          parameters={popup.parameters}
          close={close}
          popupId={popup.id}
          onOpen={(opened) => (inner.current = opened)}
        />
      </section>
    </div>
  );
}

function MessageBox({ dialog: { kind, message, answer } }: { dialog: Dialog }) {
  return (
    <div className="w2-backdrop">
      <section role="alertdialog">
        <p className="w2-text">{withLineBreaks(message)}</p>
        <button type="button" className="w2-button" autoFocus onClick={() => answer(true)}>
          확인
        </button>
        {kind === "confirm" && (
          <button type="button" className="w2-button" onClick={() => answer(false)}>
            취소
          </button>
        )}
      </section>
    </div>
  );
}
