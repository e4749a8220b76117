let surface: "cli" | "editor" = "cli";

/** Each of the editor's threads calls this as it starts. */
export function adviseAsEditor(): void {
  surface = "editor";
}

/** A message's way on, in the terms of the program that shows it. The library's callers get the CLI's. */
export function advice(wordings: Readonly<Record<typeof surface, string>>): string {
  return wordings[surface];
}

/** 'run "token-budget init"', or in the editor 'run "Token Budget: Open Config"'. */
export function runAdvice(command: string, editorCommand: string): string {
  return advice({ cli: `run "token-budget ${command}"`, editor: `run "Token Budget: ${editorCommand}"` });
}
