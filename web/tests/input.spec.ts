import { EASY_9X9, expect, EASY_4X4, test } from "./worksheet-page";

test("clicks place and remove candidates, and the undo and redo buttons track the history", async ({
  worksheet,
}) => {
  await worksheet.openPuzzle(EASY_4X4);
  await expect(worksheet.getButton("Undo")).toBeDisabled();
  await worksheet.getCell("r2c1").getByText("4").click({ button: "right" });
  await worksheet.expectCell("r2c1", "candidates 3");
  await worksheet.getCell("r1c2").click();
  await worksheet.getCell("r1c2").getByText("2").click();
  await worksheet.expectCell("r1c2", "placed 2");
  await worksheet.expectCell("r4c2", "candidates 1");

  await worksheet.clickButtons("Undo", "Undo");
  await worksheet.expectCell("r2c1", "candidates 3 4");
  await expect(worksheet.getButton("Undo")).toBeDisabled();
  await worksheet.pressKeys("Control+y", "Control+y", "Control+z");
  await worksheet.expectCell("r1c2", "candidates 2 4");
  await expect(worksheet.getButton("Redo")).toBeEnabled();
  await worksheet.pressKeys("4");
  await expect(worksheet.getButton("Redo")).toBeDisabled();
});

test("a game can be solved with the keyboard only", async ({ worksheet, page }) => {
  await worksheet.openPuzzle(EASY_4X4);
  for (let tabCount = 0; tabCount < 7; tabCount++) await worksheet.pressKeys("Tab");
  await expect(worksheet.getCell("r1c1")).toBeFocused();
  await worksheet.pressKeys("ArrowRight", "1");
  await worksheet.expectCell("r1c2", "placed 1, conflict");
  await worksheet.pressKeys("Delete", "Shift+Digit4");
  await worksheet.expectCell("r1c2", "candidates 2");
  await worksheet.pressKeys("Enter", "ArrowLeft");
  await worksheet.expectCell("r1c2", "placed 2");
  for (const row of ["..43", "34.1", "4.12", "213."]) {
    for (const digit of row)
      await worksheet.pressKeys(...(digit === "." ? [] : [digit]), "ArrowRight");
    await worksheet.pressKeys("ArrowDown");
  }
  await expect(page.getByRole("alert")).toContainText("Solved in");
});

test("the number pad works with Shift, and the browser keeps its shortcuts", async ({
  worksheet,
  page,
}) => {
  await worksheet.openPuzzle(EASY_4X4);
  await worksheet.getCell("r1c2").click();
  const dispatchKeydown = (init: Omit<KeyboardEventInit, "view">) =>
    page.evaluate(
      (init) => dispatchEvent(new KeyboardEvent("keydown", { ...init, cancelable: true })),
      init,
    );
  // The first event is what Windows sends for Shift with the numpad; the second, other systems.
  await dispatchKeydown({ code: "Numpad4", key: "ArrowLeft", modifierNumLock: true });
  await worksheet.expectCell("r1c2", "candidates 2");
  await dispatchKeydown({ code: "Numpad1", key: "End", shiftKey: true });
  await worksheet.expectCell("r1c2", "candidates 1 2");
  for (const modifier of [{ ctrlKey: true }, { altKey: true }, { metaKey: true }]) {
    expect(await dispatchKeydown({ code: "Digit2", key: "2", ...modifier })).toBe(true);
    expect(await dispatchKeydown({ code: "KeyH", key: "h", ...modifier })).toBe(true);
    expect(await dispatchKeydown({ code: "ArrowLeft", key: "ArrowLeft", ...modifier })).toBe(true);
  }
  await dispatchKeydown({ code: "Numpad2", key: "2", modifierNumLock: true });
  await worksheet.expectCell("r1c2", "placed 2");
});

test("a candidate or colour toggle on several cells is one action", async ({ worksheet, page }) => {
  await worksheet.openPuzzle(EASY_4X4);
  await worksheet.getCell("r1c3").dragTo(worksheet.getCell("r1c4"));
  await worksheet.getCell("r2c1").click({ modifiers: ["Shift"] });
  await expect(page.getByRole("gridcell", { selected: true })).toHaveCount(3);
  await worksheet.selectRadio("Candidate");
  await worksheet.pressKeys("3");
  await worksheet.expectCell("r1c3", "candidates 4");
  await worksheet.expectCell("r2c1", "candidates 4");
  await worksheet.selectRadio("Colour");
  await worksheet.clickButtons("blue");
  await worksheet.expectCell("r1c3", "candidates 4, blue");
  await worksheet.clickButtons("Undo", "Undo");
  await expect(worksheet.getButton("Undo")).toBeDisabled();

  await worksheet.getCell("r1c2").click();
  await worksheet.getCell("r1c2").getByText("4").click();
  await worksheet.expectCell("r1c2", "candidates 2 4 blue");
});

test("the selected digit and peers are highlighted, and mistakes if enabled", async ({
  worksheet,
  page,
}) => {
  await worksheet.openPuzzle(EASY_4X4);
  await worksheet.getCell("r2c3").click();
  await expect(page.locator("[role=grid] .peer")).toHaveCount(7);
  await expect(page.locator("[role=grid] .highlighted")).toHaveText(Array(6).fill("2"));
  await worksheet.getCell("r1c2").click();
  await worksheet.pressKeys("4");
  await worksheet.expectCell("r1c2", "placed 4");
  await worksheet.clickButtons("Settings");
  await page.getByLabel("Check for mistakes").check();
  await worksheet.pressKeys("Escape");
  await worksheet.expectCell("r1c2", "placed 4, mistake");
});

test("the timer runs until it is paused, which hides the board", async ({ worksheet, page }) => {
  await worksheet.openPuzzle(EASY_4X4);
  await expect(page.getByRole("timer")).not.toHaveText("0:00");
  await worksheet.clickButtons("Pause");
  await expect(worksheet.getCell("r1c1")).toBeHidden();
  await worksheet.clickButtons("Resume");
  await expect(worksheet.getCell("r1c1")).toBeVisible();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 680 }, hasTouch: true, isMobile: true });

  test("taps enter digits, with the board and the keypad both in the viewport", async ({
    worksheet,
    page,
  }) => {
    await worksheet.openPuzzle(EASY_9X9);
    const nineButton = page.getByRole("button", { name: /^9 \d left/ });
    await expect(nineButton).toBeInViewport({ ratio: 1 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await worksheet.getCell("r1c1").tap();
    await nineButton.tap();
    await worksheet.expectCell("r1c1", "placed 9");
    await worksheet.getButton("Erase").tap();
    await worksheet.expectCell("r1c1", "candidates 1 9");
  });
});
