// A page object for a plan's review: its steps in the side bar, and its diff.
export class ReviewPage {
  ui;

  constructor(ui) {
    this.ui = ui;
  }

  get frame() {
    return this.ui.page.frameLocator('iframe.webview.ready[src*="webviewView"]').frameLocator("#active-frame");
  }

  get diff() {
    return this.ui.page.locator(".multiDiffEditor");
  }

  /** Runs the command, and picks who chooses the steps. */
  async plan(way) {
    await this.ui.run("Token Budget: Get Under Budget");
    await this.choose(way);
  }

  async choose(way) {
    await this.ui.asked(/Get Under Budget$/);
    await this.ui.quickInput.locator(".monaco-list-row", { hasText: way }).first().click();
  }

  async total() {
    return (await this.frame.locator('header[aria-busy="false"]').innerText()).replace(/\s+/g, " ");
  }

  async promised() {
    return Number(/→ ~?([\d,]+)/.exec(await this.total())[1].replaceAll(",", ""));
  }

  step(name) {
    return this.frame.getByRole("listitem", { name });
  }

  async textOf(name) {
    return (await this.step(name).innerText()).replace(/\s+/g, " ");
  }

  ticks() {
    return this.frame.getByRole("checkbox").evaluateAll((boxes) => boxes.map(({ checked }) => checked));
  }

  async edit(name, label, text) {
    const field = this.step(name).getByLabel(label);
    if (!(await field.isVisible())) await this.step(name).locator("summary").click();
    await field.fill(text);
    await field.press("Tab");
  }

  async press(button) {
    await this.frame.getByRole("button", { name: button }).click();
    await this.diff.waitFor({ state: "hidden" });
  }
}
