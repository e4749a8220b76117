import type { ComponentChildren, VNode } from "preact";

/** Fills the page when there are no numbers. Its children are the ways on. */
export function Notice({
  title,
  text,
  children,
}: {
  title: string;
  text?: string;
  children?: ComponentChildren;
}): VNode {
  return (
    <div class="notice" role="status">
      <h1>{title}</h1>
      {text !== undefined && <p>{text}</p>}
      <div class="actions">{children}</div>
    </div>
  );
}
