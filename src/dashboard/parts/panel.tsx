import type { ComponentChildren, VNode } from "preact";

interface Props {
  readonly name: string;
  readonly title: string;
  /** Drawn opposite the title. */
  readonly aside?: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Panel({ name, title, aside, children }: Props): VNode {
  return (
    <section class={`panel ${name}`} aria-labelledby={`${name}-title`}>
      <div class="panel-head">
        <h2 id={`${name}-title`}>{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}
