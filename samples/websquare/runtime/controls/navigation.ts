/** Controls that choose what else is shown: pages, tree nodes, tabs and embedded screens. */
import { DataList } from "../data/list.ts";
import type { Page, Screen } from "../page.ts";
import type { Index, Loose } from "../types.ts";
import type { ItemSet } from "./choice.ts";
import { Control, type ControlProps } from "./control.ts";

export class PageListControl extends Control<ControlProps & { pageSize?: number }> {
  count = 0;
  private selected = 1;

  setCount(count: Index): void {
    this.count = Number(count);
    this.setSelectedIndex(1);
  }

  getSelectedIndex(): number {
    return this.selected;
  }

  setSelectedIndex(index: Index): void {
    this.selected = Number(index);
    this.page.changed();
  }
}

/** A list shown as a tree by its depth column. The selected node is the list's current row. */
export class TreeControl extends Control<ControlProps & { itemset: ItemSet }> {
  get list(): DataList {
    return this.page.find(this.props.itemset.nodeset, DataList);
  }

  part(index: Index, part: "label" | "value" | "depth"): Loose {
    return this.list.getCellData(index, this.props.itemset[part] ?? "");
  }

  getSelectedValue(): Loose {
    return this.part(this.list.getRowPosition(), "value");
  }

  getSelectedLabel(): Loose {
    return this.part(this.list.getRowPosition(), "label");
  }

  isLeaf(): boolean {
    const at = this.list.getRowPosition();
    return Number(this.part(at + 1, "depth")) <= Number(this.part(at, "depth"));
  }

  /** Nodes are numbered from 1. */
  findNodeByIndex(number: Index, select = false): void {
    if (select) this.list.setRowPosition(Number(number) - 1);
  }

  setLabelByValue(value: Loose, label: Loose): void {
    const { itemset } = this.props;
    for (const at of this.list.getMatchedIndex(itemset.value, value)) this.list.setCellData(at, itemset.label, label);
  }
}

export class WFrameControl extends Control<ControlProps & { screen: Screen }> {
  inner?: Page;

  getWindow(): Loose {
    return this.inner?.window;
  }
}

export interface Tab {
  id?: string;
  label?: string;
  disabled?: boolean;
}

export class TabsControl extends Control<ControlProps & { tabs: Tab[]; selectedIndex?: number }> {
  getSelectedTabIndex(): number {
    return this.props.selectedIndex ?? 0;
  }

  getSelectedTabID(): Loose {
    return this.props.tabs[this.getSelectedTabIndex()].id;
  }

  getTabCount(): number {
    return this.props.tabs.length;
  }

  getTabIndex(tab: string | number): number {
    return typeof tab === "number" ? tab : this.props.tabs.findIndex(({ id }) => id === tab);
  }

  setSelectedTabIndex(tab: string | number): void {
    const selectedIndex = this.getTabIndex(tab);
    if (selectedIndex === this.getSelectedTabIndex() || !this.props.tabs[selectedIndex]) return;
    this.change({ selectedIndex });
    this.emit("onchange", this.getSelectedTabID(), selectedIndex);
  }

  activateTab(tab: string | number): void {
    this.setSelectedTabIndex(tab);
  }

  getWindow(tab: string | number): Loose {
    const panel = this.element?.children[this.getTabIndex(tab) + 1];
    const inPanel = this.descendants().filter(({ element }) => panel?.contains(element));
    return inPanel.find((control) => control instanceof WFrameControl)?.getWindow();
  }
}
