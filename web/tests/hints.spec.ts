import { EASY_9X9, expect, EASY_4X4, test } from "./worksheet-page";

const CHAIN_9X9 =
  "....9648.......6.....1.3.2.9.72..85..4.....1..28..59.6.3.6.2.....1.......8537....";
const EXTREME_9X9 =
  "9...4...6..46..7....69.54...35.7...1.........6...9.23...74.91....9..25..1...8...4";

test("a hint has three detail levels, and is then applied", async ({ worksheet, page }) => {
  await worksheet.openPuzzle(EASY_9X9);
  const [before, panel] = [await worksheet.getCellLabels(), page.getByRole("tabpanel")];
  await worksheet.pressKeys("h");
  await expect(panel).toContainText("Hidden single");
  await expect(panel).not.toContainText(/\d/);
  await worksheet.clickButtons("Where?");
  await expect(panel).toContainText(/Look at (box|row|column) \d/);
  await expect(page.locator(".overlay .nf-place")).toHaveCount(0);
  await worksheet.clickButtons("Show the step");
  await expect(page.locator(".overlay .nf-place")).toBeVisible();
  expect(await worksheet.getCellLabels()).toEqual(before);
  await worksheet.clickButtons("Apply");
  await expect(page.getByRole("gridcell", { name: /placed/ })).toHaveCount(1);
});

test("a hint reports mistakes first, and reverts them as one action", async ({ worksheet }) => {
  await worksheet.openPuzzle(EASY_4X4);
  await worksheet.getCell("r1c2").click();
  await worksheet.pressKeys("4", "h");
  await worksheet.expectText("the 4 placed in r1c2 is wrong");
  await worksheet.getCell("r4c1").click();
  await worksheet.pressKeys("Shift+Digit2", "h");
  await worksheet.clickButtons("Take back the mistakes");
  await worksheet.expectCell("r1c2", "candidates 2 4");
  await worksheet.expectCell("r4c1", "candidates 2");
  await worksheet.clickButtons("Undo");
  await worksheet.expectCell("r1c2", "placed 4");
});

test("on a phone, a step chosen from the list is shown with numbered rows", async ({
  worksheet,
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 664 });
  await worksheet.openPuzzle(CHAIN_9X9);
  await worksheet.selectTab("Path");
  await worksheet.clickButtons("Show the path");
  await page.getByRole("button", { name: /chain/ }).first().click();
  await expect(page.getByRole("grid")).toBeInViewport({ ratio: 1 });
  await expect(page.locator(".rows")).toBeInViewport({ ratio: 1 });
});

test("the list of available steps updates after an action", async ({ worksheet, page }) => {
  await worksheet.openPuzzle(EASY_9X9);
  await worksheet.selectTab("Steps");
  await worksheet.clickButtons("List the steps");
  const step = page.getByRole("list", { name: "Steps" }).getByRole("button").nth(2);
  const effectText = await step.locator(".effect").innerText();
  await step.click();
  await worksheet.expectText("Step 3 of");
  await worksheet.clickButtons("Apply");
  await worksheet.expectCell(effectText.slice(0, 4), `placed ${effectText.slice(5)}`);
  await worksheet.expectText("Step 1 of");
});

test("the path seeks in both directions, draws chains, and mutates the game only on request", async ({
  worksheet,
  page,
}) => {
  await worksheet.openPuzzle(CHAIN_9X9);
  const initialLabels = await worksheet.getCellLabels();
  await worksheet.selectTab("Path");
  await worksheet.clickButtons("Show the path", "Last");
  await expect(page.getByRole("gridcell", { name: /candidates/ })).toHaveCount(1);
  await worksheet.clickButtons("First");
  await expect.poll(() => worksheet.getCellLabels()).toEqual(initialLabels);
  await page.getByRole("button", { name: /chain/ }).first().click();
  await expect(page.locator(".overlay .nf-strong").first()).toBeAttached();
  // A swatch whose class has no CSS rule would fall back to the colour of `.pattern`.
  const getBackground = (selector: string) =>
    page.locator(selector).evaluate((swatch) => getComputedStyle(swatch).backgroundColor);
  expect(await getBackground("li .secondary")).not.toBe(await getBackground("li .pattern"));
  const previewLabels = await worksheet.getCellLabels();
  await worksheet.clickButtons("Play from here");
  await expect(worksheet.getButton("Undo")).toBeEnabled();
  expect(await worksheet.getCellLabels()).toEqual(previewLabels);
  await worksheet.clickButtons("Undo");
  expect(await worksheet.getCellLabels()).toEqual(initialLabels);
});

test("each branch of a forcing chain has its own overlay", async ({ worksheet, page }) => {
  await worksheet.openPuzzle(EXTREME_9X9);
  await worksheet.selectTab("Path");
  await worksheet.clickButtons("Show the path");
  await page
    .getByRole("button", { name: /forcing chain|Nishio/ })
    .first()
    .click();
  const branchSelect = page.getByLabel("Case", { exact: true });
  await expect(branchSelect).toBeVisible();
  const overview = await page.locator(".overlay").innerHTML();
  await branchSelect.selectOption({ index: 1 });
  await expect.poll(() => page.locator(".overlay").innerHTML()).not.toBe(overview);
});

test("a textbook method is animated, and reports its final status", async ({ worksheet, page }) => {
  await worksheet.openPuzzle(CHAIN_9X9);
  await worksheet.selectTab("Methods");
  await worksheet.clickButtons("Watch");
  await worksheet.selectRadio("Rush");
  await worksheet.expectText("Stuck: this method can deduce no more.");
  await worksheet.expectText(/^\d+ cells to fill/);
  await worksheet.clickButtons("First");
  await worksheet.expectText("r1c1 cannot be 9, because r1c5 is.");
  await worksheet.clickButtons("Close");
  await page.getByLabel("Method", { exact: true }).selectOption("backtrack");
  await worksheet.clickButtons("Run at once");
  await worksheet.expectText("Solved in");
});

test("each assist adds one undo entry", async ({ worksheet, page }) => {
  await worksheet.openPuzzle(EASY_4X4);
  await worksheet.selectTab("Assists");
  await worksheet.selectRadio("By hand");
  await worksheet.expectCell("r1c2", "empty");
  await worksheet.clickButtons("Fill in candidates");
  await worksheet.expectCell("r1c2", "candidates 2 4");
  await worksheet.clickButtons("Place singles");
  await worksheet.expectText(/^Placed \d digits/);
  await worksheet.clickButtons("Undo");
  await expect(page.getByRole("gridcell", { name: /placed/ })).toHaveCount(0);
});
