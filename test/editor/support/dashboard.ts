// A page object for the dashboard, which is two frames deep in the workbench.
export class DashboardPage {
  ui;

  constructor(ui) {
    this.ui = ui;
  }

  get frame() {
    return this.ui.page.frameLocator("iframe.webview.ready").frameLocator("#active-frame");
  }

  async open() {
    await this.ui.run("Token Budget: Open Dashboard");
    await this.frame.getByRole("heading", { level: 1 }).waitFor();
  }

  panel(title) {
    return this.frame.getByRole("region", { name: title });
  }

  async textOf(title) {
    return (await this.panel(title).innerText()).replace(/\s+/g, " ");
  }

  heading() {
    return this.frame.getByRole("heading", { level: 1 }).innerText();
  }

  async total() {
    return Number(/([\d,]+) tokens/.exec(await this.textOf("Sent on every request"))?.[1].replaceAll(",", ""));
  }

  get map() {
    return this.frame.getByRole("listbox", { name: "Files and their sections" });
  }

  tile(name) {
    return this.map.getByRole("option", { name }).first();
  }

  /** What a screen reader says of each option in a panel. */
  options(title) {
    return this.panel(title)
      .getByRole("option")
      .evaluateAll((options) => options.map(({ ariaLabel }) => ariaLabel));
  }

  /** The words of legends and of the costs that are broken in two, or that run out of their cell. */
  brokenWords() {
    return this.frame.locator(".legend dt, .cost th, .cost td").evaluateAll((cells) =>
      cells.flatMap((cell) =>
        [...(cell.lastChild?.data ?? "").matchAll(/[^\s-]+/g)].flatMap(({ 0: word, index }) => {
          const range = new Range();
          range.setStart(cell.lastChild, index);
          range.setEnd(cell.lastChild, index + word.length);
          const [first, second] = range.getClientRects();
          return second || first?.right > Math.min(cell.getBoundingClientRect().right + 1, innerWidth) ? word : [];
        }),
      ),
    );
  }

  activeTile() {
    return this.map.evaluate((map) => document.getElementById(map.getAttribute("aria-activedescendant")).ariaLabel);
  }

  scrollTo(top) {
    return this.map.evaluate((_, y) => scrollTo(0, y), top);
  }

  scrolled() {
    return this.map.evaluate(() => scrollY);
  }
}
