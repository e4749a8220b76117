const ENTITIES: Readonly<Record<string, string>> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&apos;",
};

/** An XML element with a line for each field that has a value. */
export function xmlItem(tag: string, fields: Readonly<Record<string, string | undefined>>, indent = ""): string {
  const lines = Object.entries(fields).flatMap(([name, value]) =>
    value
      ? `${indent}${indent}<${name}>${value.replace(/[&<>"']/g, (mark) => ENTITIES[mark] ?? mark)}</${name}>\n`
      : [],
  );
  return `${indent}<${tag}>\n${lines.join("")}${indent}</${tag}>\n`;
}
