import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };

export const EASY_9X9 =
  "..3.....24..62....78..4....54.3..7..3.7...8.6..9..6.23....9..71....61..46.....9..";
export const EASY_4X4 = "1.....2..3.....4";

/** The page object of the worksheet. */
export class WorksheetPage {
  constructor(readonly page: Page) {}

  async openPuzzle(puzzle: string): Promise<void> {
    await this.page.goto(`./#p=${encodeURIComponent(puzzle)}`);
    await expect(this.page.getByText(/^rated/)).toBeVisible();
  }

  getCell(name: string): Locator {
    return this.page.locator(`[role=gridcell][aria-label^="${name},"]`);
  }

  async expectCell(cell: string, expectedLabel: string): Promise<void> {
    await expect(this.getCell(cell)).toHaveAccessibleName(`${cell}, ${expectedLabel}`);
  }

  getCellLabels(): Promise<(string | null)[]> {
    return this.page
      .locator("[role=gridcell]")
      .evaluateAll((cells) => cells.map((cell) => cell.ariaLabel));
  }

  getButton(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async clickButtons(...buttons: string[]): Promise<void> {
    for (const name of buttons) await this.getButton(name).click();
  }

  async pressKeys(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async selectRadio(name: string): Promise<void> {
    await this.page.getByRole("radio", { name, exact: true }).click();
  }

  async selectTab(name: string): Promise<void> {
    await this.page.getByRole("tab", { name }).click();
  }

  async expectText(text: string | RegExp): Promise<void> {
    await expect(this.page.getByText(text).first()).toBeVisible();
  }

  async pasteText(text: string): Promise<void> {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.pressKeys("ControlOrMeta+v");
  }
}

/** The `worksheet` fixture also fails a test on any page error or any request outside `baseURL`. */
export const test = base.extend<{ worksheet: WorksheetPage }>({
  worksheet: async ({ page, context, baseURL }, use) => {
    const errors: string[] = [];
    context.on("weberror", (error) => errors.push(error.error().message));
    context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith("blob:") && !url.startsWith(baseURL ?? "")) errors.push(url);
    });
    await use(new WorksheetPage(page));
    expect(errors).toEqual([]);
  },
});
