import type { VNode } from "preact";
import { printable } from "../../base/text/printable";

interface Figure {
  readonly label: string;
  readonly figure: string;
  readonly paint?: string;
}

export function Figures({ title, rows }: { title: string; rows: readonly Figure[] }): VNode {
  return (
    <table aria-label={title}>
      <tbody>
        {rows.map(({ label, figure, paint }) => (
          <tr key={label}>
            <th scope="row">
              {paint && <span class={`swatch paint ${paint}`} />}
              {printable(label)}
            </th>
            <td>{figure}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
