// While the editor redraws a row, it loses clicks on it and on the rows under it. So as little as possible is redrawn.
import type { TreeNode } from "./text/tree-node";

interface Row {
  readonly id: string;
  readonly node: TreeNode;
}

/** The rows that the editor has asked for. It knows them by identity, so they are updated in place. */
export class DrawnRows<Drawn extends Row> {
  private top?: Drawn[];
  private readonly children = new WeakMap<Drawn, Drawn[]>();
  private readonly tooltips = new WeakMap<Drawn, string | undefined>();

  /** `rowsUnder` gives the rows as they should be now, and the top ones for no parent. */
  constructor(private readonly rowsUnder: (parent?: Drawn) => Drawn[]) {}

  get wereAskedFor(): boolean {
    return this.top !== undefined;
  }

  under(parent?: Drawn): Drawn[] {
    const rows = this.rowsUnder(parent);
    if (parent) this.children.set(parent, rows);
    else this.top = rows;
    return rows;
  }

  tooltipOf(row: Drawn): string | undefined {
    this.tooltips.set(row, row.node.tooltip?.());
    return this.tooltips.get(row);
  }

  /**
   * The rows to redraw, or undefined for the whole tree. A row that has been open is never redrawn alone: if that falls
   * within a load, the editor can give it another row's children.
   */
  update(parent?: Drawn): Drawn[] | undefined {
    const drawn = parent ? this.children.get(parent) : this.top;
    // A redraw that waits for the view to open would overlap its first load.
    if (!drawn) return [];
    const rows = this.rowsUnder(parent);
    if (shapeOf(rows) !== shapeOf(drawn)) return undefined;
    const changed: Drawn[] = [];
    for (const [at, row] of drawn.entries()) {
      const before = JSON.stringify(row.node);
      const { node } = Object.assign(row, rows[at]);
      const hasOldTooltip = this.tooltips.has(row) && this.tooltips.get(row) !== node.tooltip?.();
      const isSame = before === JSON.stringify(node) && !hasOldTooltip;
      if (!isSame) this.tooltips.delete(row);
      const found = isSame ? this.update(row) : node.isOpen || this.children.has(row) ? undefined : [row];
      if (!found) return undefined;
      changed.push(...found);
    }
    return changed;
  }
}

function shapeOf(rows: readonly Row[]): string {
  return JSON.stringify(rows.map(({ id, node }) => [id, node.children !== undefined]));
}
