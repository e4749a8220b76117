// A page object: what a user can do and see in the editor. Readers return what is on the screen now, for `expect.poll`.
import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { chromium } from "playwright-core";
import { findBrowser } from "../../../scripts/support/programs";
import { cacheWorkspace } from "./workspace-cache";

const BROWSER_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-gpu",
  "--disable-sync",
  // Nothing but the editor is reached. Unlike a route, this leaves the cache on and sends no request through the test.
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--no-proxy-server",
];
const SCREENSHOTS = join(import.meta.dirname, "../../../test-results");

const tidy = (text) => text.replace(/\s+/g, " ").trim();

export class Workbench {
  browser;
  page;
  target;
  /** The tree remembers which rows were opened for as long as the window lives. */
  expanded = [];

  /** `target` is a folder, or a .code-workspace file. */
  static async open(server, target, { width = 1400, height = 900, scale = 1 } = {}) {
    const workbench = new Workbench();
    workbench.target = target;
    const isWorkspace = target.endsWith(".code-workspace");
    if (isWorkspace) cacheWorkspace(server, target);
    workbench.browser = await chromium.launch({ executablePath: findBrowser(), args: BROWSER_FLAGS });
    const context = await workbench.browser.newContext({ viewport: { width, height }, deviceScaleFactor: scale });
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    workbench.page = await context.newPage();
    workbench.page.setDefaultTimeout(60_000);
    await workbench.page.goto(`${server.url}/?${isWorkspace ? "workspace" : "folder"}=${encodeURIComponent(target)}`);
    await workbench.ready();
    return workbench;
  }

  async ready() {
    await this.page.locator('.activitybar [aria-label^="Token Budget"]').first().waitFor({ timeout: 120_000 });
  }

  async reload() {
    const loaded = this.page.waitForEvent("load");
    await this.run("Developer: Reload Window");
    await loaded;
    this.expanded = [];
    await this.ready();
  }

  /** Closes rows, editors, the panel and notifications, has the files put back, resets the picks, and waits for the numbers. */
  async reset(restoreFiles) {
    const { keyboard, mouse } = this.page;
    await mouse.move(700, 300);
    await keyboard.press("Escape");
    if (this.expanded.length > 0) await this.openTree();
    for (const text of this.expanded.splice(0).reverse())
      for (const twistie of await this.treeRow(text).locator(".monaco-tl-twistie.collapsible:not(.collapsed)").all())
        await twistie.dispatchEvent("click");
    // A webview would keep the key to itself.
    await this.page.evaluate(() => document.activeElement.blur());
    await keyboard.press("Control+Alt+Shift+F9");
    await this.asked("Put the files back");
    await this.answer(JSON.stringify(restoreFiles()));
    await this.asked("The window is reset");
    await this.answer("");
    await this.quickInput.waitFor({ state: "hidden" });
  }

  /** A page that is left ends its extension host. One whose browser just goes keeps it running for hours. */
  async close() {
    this.page.on("dialog", (dialog) => dialog.accept());
    await this.page.goto("about:blank");
    await this.browser.close();
  }

  screenshot(name) {
    mkdirSync(SCREENSHOTS, { recursive: true });
    return this.page.screenshot({ path: join(SCREENSHOTS, `${name}.png`) });
  }

  // The palette and other quick picks

  get quickInput() {
    return this.page.locator(".quick-input-widget");
  }

  async run(command) {
    await this.page.keyboard.press("F1");
    await this.pick(`>${command}`, command);
  }

  /** Types in the open quick pick, and takes the first row that holds `row`. */
  async pick(typed, row = typed) {
    await this.input.fill(typed);
    await this.quickInput.locator(".monaco-list-row", { hasText: row }).first().click();
  }

  /** Waits for the quick pick or input box that has this title. */
  async asked(title) {
    await this.quickInput.locator(".quick-input-title", { hasText: title }).waitFor();
  }

  get input() {
    return this.quickInput.locator("input[type=text]");
  }

  /** The line under an input box. */
  async hint() {
    return tidy(await this.quickInput.locator(".quick-input-message").innerText());
  }

  async answer(text) {
    await this.input.fill(text);
    await this.page.keyboard.press("Enter");
  }

  async choices() {
    return (await this.quickInput.locator(".monaco-list-row").allInnerTexts()).map(tidy);
  }

  async notifications() {
    return (await this.page.locator(".notifications-toasts .notification-list-item-message").allInnerTexts()).map(tidy);
  }

  async contextMenu(target, item) {
    await target.click({ button: "right" });
    // A menu ignores a click that comes just after it opened, but not the keyboard.
    await this.page.locator(".monaco-menu .action-item", { hasText: item }).hover();
    await this.page.keyboard.press("Enter");
  }

  // The meter

  statusItem(id) {
    return this.page.locator(`.statusbar-item[id$="${id}"]`);
  }

  async statusText(id) {
    return tidy((await this.statusItem(id).allInnerTexts()).join(""));
  }

  meter() {
    return this.statusText("tokenBudget.meter");
  }

  async meterTotal() {
    return Number(/([\d,]+) \//.exec(await this.meter())?.[1].replaceAll(",", ""));
  }

  async meterLevel() {
    return /(warning|error)-kind/.exec(await this.statusItem("tokenBudget.meter").getAttribute("class"))?.[1] ?? "ok";
  }

  async meterTooltip() {
    await this.page.mouse.move(700, 300);
    await this.statusItem("tokenBudget.meter").hover();
    return tidy(await this.page.locator(".workbench-hover").last().innerText());
  }

  // The tree and the Problems panel

  /** As a click on the meter does, and until that is done: the editor drops a click on a row that it is still loading. */
  async openTree() {
    await this.page.evaluate(() => document.activeElement.blur());
    await this.page.keyboard.press("Control+Alt+Shift+F8");
    await this.asked("The tree is open");
    await this.answer("");
    await this.quickInput.waitFor({ state: "hidden" });
  }

  treeRow(text) {
    return this.page.locator(".sidebar .monaco-list-row", { hasText: text }).first();
  }

  async clickOnRow(text, button) {
    await this.treeRow(text).waitFor();
    await this.openTree();
    await this.treeRow(text).hover();
    await this.treeRow(text).getByRole("button", { name: button }).click();
  }

  async setSideBarWidth(pixels) {
    const { x, y, width, height } = await this.page.locator(".part.sidebar").boundingBox();
    await this.page.mouse.move(x + width, y + height / 2);
    await this.page.mouse.down();
    await this.page.mouse.move(x + pixels, y + height / 2, { steps: 4 });
    await this.page.mouse.up();
  }

  /** The labels of the rows whose number is cut off by the side bar's edge. */
  rowsHidingTheirNumber() {
    return this.page.locator(".sidebar .monaco-list-row .label-name").evaluateAll((names) =>
      names.flatMap((name) => {
        const text = document.createTreeWalker(name, NodeFilter.SHOW_TEXT).nextNode();
        const range = new Range();
        range.setStart(text, 0);
        range.setEnd(text, Math.max(0, text.textContent.indexOf("\u2002")));
        const ellipsis = 12;
        const edge = name.closest(".monaco-icon-label-container").getBoundingClientRect().right - ellipsis;
        return range.getBoundingClientRect().right <= edge ? [] : name.textContent;
      }),
    );
  }

  /** Rows move as others come, so the click goes to the element, and not to where it was. */
  async expand(text) {
    await this.treeRow(text).locator(".monaco-tl-twistie.collapsed").dispatchEvent("click");
    this.expanded.push(text);
  }

  /** The rows that are in view, indented by their depth: "name | number · description". */
  tree() {
    return this.rowsOf(".sidebar", (row) => {
      const [name, weight] = (row.querySelector(".label-name")?.textContent ?? "").split("\u2002").reverse();
      const about = [weight?.trim(), row.querySelector(".label-description")?.textContent];
      const texts = [name, about.filter(Boolean).join(" · ")];
      return "  ".repeat(row.ariaLevel - 1) + texts.filter(Boolean).join(" | ");
    });
  }

  async openProblems() {
    await this.run("Problems: Focus on Problems View");
  }

  /** "warning CLAUDE.md:1 message [source code]" for each problem. */
  async problems() {
    const rows = await this.rowsOf(".markers-panel", (row) => ({
      level: row.ariaLevel,
      file: row.querySelector(".label-name")?.textContent,
      severity: /codicon-(error|warning|info)/.exec(row.innerHTML)?.[1],
      message: row.querySelector(".marker-message")?.textContent,
      source: [".marker-source", ".marker-code"].map((part) => row.querySelector(part)?.textContent).join(" "),
      line: /Ln (\d+)/.exec(row.textContent)?.[1],
    }));
    let file;
    return rows.flatMap((row) => {
      if (row.level === "1") file = row.file;
      return row.level === "2" ? tidy(`${row.severity} ${file}:${row.line} ${row.message} [${row.source}]`) : [];
    });
  }

  /** A list reuses its elements, so their order in the page is not their order on the screen. */
  async rowsOf(part, read) {
    const script = `[...document.querySelectorAll("${part} .monaco-list-rows > .monaco-list-row")]
      .sort((a, b) => a.dataset.index - b.dataset.index).map(${read})`;
    return this.page.evaluate(script);
  }

  // Editors

  get editor() {
    return this.page.locator(".editor-group-container.active .monaco-editor").first();
  }

  async openFile(path) {
    const name = path.split("/").at(-1);
    await this.page.keyboard.press("F1");
    // By its full path, since the editor's index of files does not know one that was just made.
    await this.pick(resolve(this.target, path), name);
    await this.page.locator(".tab.active", { hasText: name }).waitFor();
    await this.editor.locator(".view-line").first().waitFor();
  }

  /** A command from the palette runs a moment after its click, and keys that come sooner are lost. */
  async focusEditor() {
    await this.run("View: Focus Active Editor Group");
    await this.editorHasFocus();
  }

  async editorHasFocus() {
    await this.quickInput.waitFor({ state: "hidden" });
    await this.page.locator(".editor-group-container.active .monaco-editor.focused").first().waitFor();
  }

  async activeTab() {
    return tidy((await this.page.locator(".editor-group-container.active .tab.active").allInnerTexts()).join(""));
  }

  /** With the mouse, since a page that is taking the focus drops keys. */
  async closeTab(name) {
    const tab = this.page.locator(".tab", { hasText: name });
    await tab.click({ button: "middle" });
    await tab.waitFor({ state: "hidden" });
  }

  async goToLine(line) {
    await this.page.keyboard.press("F1");
    await this.pick(`:${line}`, `line ${line}`);
    await this.editorHasFocus();
  }

  /** Pastes text at the end of the active editor, without saving. */
  async append(text) {
    await this.focusEditor();
    await this.page.keyboard.press("Control+End");
    await this.page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text);
    await this.page.keyboard.press("Control+v");
  }

  async lenses() {
    const lenses = await this.editor
      .locator(".codelens-decoration")
      .evaluateAll((all) => all.map((lens) => [lens.offsetTop, lens.textContent]));
    return lenses.sort(([a], [b]) => a - b).map(([, text]) => tidy(text));
  }

  /** The pieces of text in view that are drawn fainter than the rest. */
  async dimmed() {
    const faint = (spans) =>
      spans.filter((span) => getComputedStyle(span).opacity < 0.8).map((span) => span.textContent);
    return tidy((await this.editor.locator(".view-line span span").evaluateAll(faint)).join(" "));
  }

  async hoverOver(text) {
    await this.editor
      .locator(".view-line span span", { hasText: text })
      .first()
      .hover({ position: { x: 8, y: 6 } });
    return tidy(await this.editor.locator(".monaco-hover:not(.hidden)", { hasText: /\w/ }).first().innerText());
  }

  get fixRows() {
    return this.page.locator(".action-widget .monaco-list-row.action");
  }

  /** Opens the menu of quick fixes on a line, and gives their titles. */
  async quickFixes(line) {
    await this.goToLine(line);
    await this.page.keyboard.press("Control+.");
    await this.fixRows.first().waitFor();
    return (await this.fixRows.allInnerTexts()).map(tidy);
  }

  /** A layer over the menu takes the pointer until it moves, so the keyboard picks. */
  async applyFix(title) {
    const focused = this.page.locator(".action-widget .monaco-list-row.focused");
    for (let moves = 0; moves < 20 && tidy(await focused.innerText()) !== title; moves++)
      await this.page.keyboard.press("ArrowDown");
    await this.page.keyboard.press("Enter");
  }

  async undo() {
    await this.focusEditor();
    await this.page.keyboard.press("Control+z");
  }

  async redo() {
    await this.focusEditor();
    await this.page.keyboard.press("Control+y");
  }

  async revertAndClose() {
    await this.run("View: Revert and Close Editor");
  }
}
