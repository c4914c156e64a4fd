import { DataList } from "../data/list.ts";
import { DataMap } from "../data/map.ts";
import type { Page } from "../page.ts";
import type { Index, Loose } from "../types.ts";
import { ValueControl, type ValueProps } from "./value.ts";

export interface Item {
  label: string;
  value: string;
}

/** Items that come from a list: `label`, `value` and `depth` name its columns. */
export interface ItemSet extends Item {
  nodeset: string;
  depth?: string;
}

export interface Choices {
  items?: Item[];
  itemset?: ItemSet;
  chooseOption?: boolean;
  chooseOptionLabel?: string;
  allOption?: boolean;
}

export interface ChoiceProps extends ValueProps, Choices {
  selectedIndex?: number;
}

export function itemsOf(
  page: Page,
  { items = [], itemset, chooseOption, chooseOptionLabel, allOption }: Choices,
): Item[] {
  // A list of common codes comes into being only when the script asks for it.
  const list = itemset && page.members.get(itemset.nodeset.replace(/^data:/, ""));
  const rows = list instanceof DataList ? list.rows : [];
  return [
    ...(allOption ? [{ label: "-전체-", value: "all" }] : []),
    ...(chooseOption ? [{ label: chooseOptionLabel ?? "-선택-", value: "" }] : []),
    ...items,
    ...rows.map(({ values }) => ({ label: String(values[itemset!.label]), value: String(values[itemset!.value]) })),
  ];
}

/** Radio buttons, or check boxes whose values are joined by spaces. */
export class ChoiceControl extends ValueControl<ChoiceProps> {
  get items(): Item[] {
    return itemsOf(this.page, this.props);
  }

  /** The item that is selected while there is no value. */
  protected get firstIndex(): number {
    return this.props.selectedIndex ?? -1;
  }

  getValue(): Loose {
    const value = super.getValue();
    const hasDefault =
      value === "" && !(this.binding?.collection instanceof DataList) && !this.items.some((item) => item.value === "");
    return hasDefault ? (this.items[this.firstIndex]?.value ?? "") : value;
  }

  /** What the control shows by default is also what a submission sends. */
  storeDefault(): void {
    const binding = this.binding;
    if (binding?.collection instanceof DataMap && binding.value === "") binding.value = this.getValue();
  }

  getValueArray(): string[] {
    return String(this.getValue()).split(" ").filter(Boolean);
  }

  getText(): string {
    return this.items[this.getSelectedIndex()]?.label ?? "";
  }

  getSelectedIndex(): number {
    return this.items.findIndex(({ value }) => value === String(this.getValue()));
  }

  setSelectedIndex(index: Index): void {
    this.setValue(this.items[Number(index)]?.value);
  }

  getItemCount(): number {
    return this.items.length;
  }

  addItem(value: Loose, label: Loose): void {
    this.change({ items: [...(this.props.items ?? []), { value: String(value), label: String(label) }] });
  }

  setNodeSet(nodeset: string, label: string, value: string): void {
    this.change({ items: [], itemset: { nodeset, label, value } });
  }
}

/** A select box, which always shows one of its items. */
export class SelectControl extends ChoiceControl {
  protected get firstIndex(): number {
    return Math.max(this.props.selectedIndex ?? 0, 0);
  }
}
