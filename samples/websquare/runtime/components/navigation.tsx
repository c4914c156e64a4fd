import { Children } from "react";
import { PageListControl, TabsControl, TreeControl, WFrameControl } from "../controls/navigation.ts";
import { ScreenView } from "./screen.tsx";
import { elementProps, useControl } from "./use-control.ts";

export function PageList(props: PageListControl["declared"]) {
  const control = useControl(PageListControl, props);
  const [size, selected] = [props.pageSize ?? 10, control.getSelectedIndex()];
  const first = selected - ((selected - 1) % size);
  const numbers = Array.from({ length: Math.min(size, control.count - first + 1) }, (_, step) => first + step);
  const link = (number: number, label: string | number = number) => {
    const go = () => {
      control.setSelectedIndex(number);
      control.emit("onclick", number);
      if (number === selected) return;
      control.emit("onchange", number);
      control.emit("onviewchange", { oldSelectedIndex: selected, newSelectedIndex: number });
    };
    const disabled = number < 1 || number > control.count;
    return (
      <button key={label} type="button" disabled={disabled} aria-current={number === selected} onClick={go}>
        {label}
      </button>
    );
  };
  return (
    <nav {...elementProps(control, "w2-pages")} onClick={undefined}>
      {link(selected - 1, "‹")}
      {numbers.map((number) => link(number))}
      {link(selected + 1, "›")}
    </nav>
  );
}

export function TreeView(props: TreeControl["declared"]) {
  const tree = useControl(TreeControl, props);
  const select = (index: number) => {
    tree.list.setRowPosition(index);
    tree.emit("onlabelclick", tree.getSelectedValue(), tree.element?.children[index], index + 1);
  };
  return (
    <ul {...elementProps(tree, "w2-tree")} role="tree">
      {tree.list.rows.map((_, index) => (
        <li
          key={index}
          role="treeitem"
          aria-selected={index === tree.list.getRowPosition()}
          style={{ paddingLeft: `${Number(tree.part(index, "depth"))}em` }}
          onClick={() => select(index)}
        >
          {tree.part(index, "label")}
        </li>
      ))}
    </ul>
  );
}

/** Each child is the content of one tab. All are mounted at once. */
export function Tabs(props: TabsControl["declared"]) {
  const control = useControl(TabsControl, props);
  const selected = control.getSelectedTabIndex();
  return (
    <div {...elementProps(control, "w2-tabs")}>
      <div role="tablist">
        {props.tabs.map(({ label, disabled }, at) => (
          <button
            key={at}
            type="button"
            role="tab"
            disabled={disabled}
            aria-selected={at === selected}
            onClick={() => control.setSelectedTabIndex(at)}
          >
            {label}
          </button>
        ))}
      </div>
      {Children.map(props.children, (content, at) => (
        <div role="tabpanel" hidden={at !== selected}>
          {content}
        </div>
      ))}
    </div>
  );
}

export function WFrame(props: WFrameControl["declared"]) {
  const control = useControl(WFrameControl, props);
  const { page } = control;
  return (
    <div {...elementProps(control)}>
      <ScreenView screen={props.screen} host={page.host} parent={page} onOpen={(inner) => (control.inner = inner)} />
    </div>
  );
}
