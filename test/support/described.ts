/** A file with frontmatter, which is given as it is typed: it need not be valid YAML. */
export function withFrontmatter(lines, body = "The body.") {
  return `---\n${lines}\n---\n${body}\n`;
}

export function skillFile(name, description = `About ${name}.`, more = "") {
  return withFrontmatter(`name: ${name}\ndescription: ${description}${more && `\n${more}`}`, `Steps for ${name}.`);
}

/** The globs that trigger each conditional entry, by its path. */
export function patterns(report) {
  const conditional = report.entries.filter(({ tier }) => tier === "conditional");
  return Object.fromEntries(conditional.map((entry) => [entry.path, entry.patterns]));
}
