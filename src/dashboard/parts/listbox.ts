import type { HTMLAttributes } from "preact";
import { useState } from "preact/hooks";

export interface Listbox<Item> {
  /** The item under the pointer, else the one that the keyboard is on while it has the focus. */
  readonly pointedAt?: Item;
  readonly boxProps: HTMLAttributes<HTMLDivElement>;
  readonly optionProps: (item: Item) => HTMLAttributes<HTMLDivElement>;
  readonly moveTo: (key: string | undefined) => void;
}

interface Options<Item> {
  readonly name: string;
  readonly items: readonly Item[];
  /** Where the keyboard starts. Default: the first. */
  readonly first?: Item;
  /** Where the up and down arrows lead. Default: to the previous and the next. */
  readonly vertically?: (from: Item, direction: -1 | 1) => Item | undefined;
  readonly onChoose?: (item: Item) => void;
}

/** The box keeps the focus and names its active option, so that redrawing the options can never lose it. */
export function useListbox<Item extends { readonly key: string }>(options: Options<Item>): Listbox<Item> {
  const { name, items, first = items[0], vertically, onChoose } = options;
  const [activeKey, moveTo] = useState<string>();
  const [hoveredKey, hover] = useState<string>();
  const [hasFocus, setHasFocus] = useState(false);
  const active = items.find(({ key }) => key === activeKey) ?? first;
  const idOf = ({ key }: Item): string => `${name}-${key.replace(/[^a-z\d]/gi, (c) => `_${c.charCodeAt(0)}_`)}`;

  function onKeyDown(event: KeyboardEvent): void {
    if (!active || event.altKey || event.ctrlKey || event.metaKey) return;
    const beside = (step: number): Item | undefined => items[items.indexOf(active) + step];
    const go = (item: Item | undefined): void => moveTo((item ?? active).key);
    const actions: Partial<Record<string, () => void>> = {
      ArrowLeft: () => go(beside(-1)),
      ArrowRight: () => go(beside(1)),
      ArrowUp: () => go(vertically ? vertically(active, -1) : beside(-1)),
      ArrowDown: () => go(vertically ? vertically(active, 1) : beside(1)),
      Home: () => go(items[0]),
      End: () => go(items.at(-1)),
      Enter: () => onChoose?.(active),
      " ": () => onChoose?.(active),
    };
    const action = actions[event.key];
    if (!action) return;
    event.preventDefault();
    hover(undefined);
    action();
  }

  return {
    pointedAt: items.find(({ key }) => key === hoveredKey) ?? (hasFocus ? active : undefined),
    moveTo,
    boxProps: {
      role: "listbox",
      tabIndex: 0,
      "aria-activedescendant": active && idOf(active),
      onKeyDown,
      onFocus: () => setHasFocus(true),
      onBlur: () => setHasFocus(false),
      onPointerLeave: () => hover(undefined),
    },
    optionProps: (item) => ({
      id: idOf(item),
      role: "option",
      "aria-selected": item === active,
      onPointerMove: () => hover(item.key),
      onClick: () => {
        moveTo(item.key);
        onChoose?.(item);
      },
    }),
  };
}
