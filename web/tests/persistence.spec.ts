import { readFileSync } from "node:fs";
import { EASY_9X9, expect, WorksheetPage, EASY_4X4, test } from "./worksheet-page";

// Never change this value: players have saved games in this format.
const VERSION_1 = JSON.stringify({
  version: 1,
  updated: 1798900000000,
  seconds: 3725,
  draft: false,
  title: "Easy 4×4",
  progress: "11 to fill",
  sheet: `{"version":1,"shape":"2x2","givens":[1,0,0,0,0,0,2,0,0,3,0,0,0,0,0,4],
    "bare":{"keeping":"automatic","notes":[]},
    "page":{"keeping":"automatic","notes":[["r1c2",{"digit":2,"paint":{"cell":1}}]]},
    "undos":[{"keeping":"automatic","notes":[["r1c2",{}]]}],"redos":[]}`,
});

async function visitWithStorage(
  worksheet: WorksheetPage,
  games: Record<string, string>,
): Promise<void> {
  await worksheet.page.addInitScript((games) => {
    if (localStorage.length === 0) Object.assign(localStorage, games);
  }, games);
  await worksheet.page.goto("./");
}

test("a game and its history survive a reload, even offline", async ({
  worksheet,
  page,
  context,
}) => {
  await worksheet.openPuzzle(EASY_4X4);
  await worksheet.getCell("r1c2").click();
  await worksheet.pressKeys("2", "4", "Control+z");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await context.setOffline(true);
  await page.reload();
  await worksheet.expectCell("r1c2", "placed 2");
  await worksheet.clickButtons("Redo");
  await worksheet.expectCell("r1c2", "placed 4");
  await worksheet.clickButtons("New", "Start");
  await worksheet.expectText("Easy 9×9");
});

test("a version 1 game restores", async ({ worksheet, page }) => {
  await visitWithStorage(worksheet, { "ninefold:game:old": VERSION_1 });
  await worksheet.expectCell("r1c2", "placed 2, blue");
  await expect(page.getByRole("timer")).toHaveText(/^1:02:/);
  await worksheet.clickButtons("Undo");
  await worksheet.expectCell("r1c2", "candidates 2 4");
});

// Uses every stored field and every candidate mode of version 1. Never change this value.
const VERSION_1_ALL_FIELDS = {
  version: 1,
  updated: 1798900000000,
  seconds: 3725,
  draft: false,
  title: "Stored title",
  progress: "11 to fill",
  sheet: `{"version":1,"shape":"2x2","givens":[1,0,0,0,0,0,2,0,0,3,0,0,0,0,0,4],
    "bare":{"keeping":"automatic","notes":[["r1c3",{"struck":[3]}]]},
    "page":{"keeping":"tidied","notes":[["r1c2",{"digit":2}],
      ["r2c1",{"written":[1],"struck":[4],"paint":{"cell":1,"candidates":[[1,2]]}}]]},
    "undos":[{"keeping":"automatic","notes":[["r1c2",{}]]}],
    "redos":[{"keeping":"manual","notes":[["r2c2",{"written":[3,4]}]]}]}`,
};

test("version 1 games restore and save every field", async ({ worksheet, page }) => {
  // The draft has the later `updated`, so it opens first and the other game stays unmodified.
  const draft = { ...VERSION_1_ALL_FIELDS, draft: true, updated: 1798900000001 };
  await visitWithStorage(worksheet, {
    "ninefold:game:all": JSON.stringify(VERSION_1_ALL_FIELDS),
    "ninefold:game:draft": JSON.stringify(draft),
  });
  await worksheet.expectText("Draft 4×4");
  await worksheet.clickButtons("Games");
  await page.getByRole("button", { name: /^Stored title 11 to fill · 1:02:05 · .*2027/ }).click();
  await worksheet.expectCell("r1c2", "placed 2");
  await worksheet.expectCell("r2c1", "candidates 1 pink, blue");
  await worksheet.selectTab("Assists");
  await expect(page.getByRole("radio", { name: "By hand, tidied" })).toBeChecked();
  await worksheet.clickButtons("Redo");
  await expect(page.getByRole("radio", { name: "By hand", exact: true })).toBeChecked();
  await worksheet.expectCell("r2c2", "candidates 3 4");
  await worksheet.clickButtons("Undo", "Undo");
  await worksheet.expectCell("r2c1", "candidates 1 pink 3, blue");
  await worksheet.clickButtons("Restart");
  await worksheet.expectCell("r1c3", "candidates 4");

  const storedText = await page.evaluate(() => localStorage.getItem("ninefold:game:all"));
  expect(JSON.parse(storedText ?? "")).toEqual({
    version: 1,
    updated: expect.any(Number),
    seconds: expect.any(Number),
    draft: false,
    title: expect.stringContaining("4×4"),
    progress: "12 to fill",
    sheet: expect.stringContaining('"version":1'),
  });
});

// Every value differs from its default. Never change these values.
const STORED_SETTINGS = {
  theme: "dark",
  keeping: "manual",
  peers: false,
  sameDigit: false,
  mistakes: true,
  timer: false,
  oneClick: true,
  wish: { size: 6, level: "medium", technique: "pointing" },
};

test("stored settings restore and save every field", async ({ worksheet, page }) => {
  const stored = { ...STORED_SETTINGS, keyOfLaterRelease: 1 };
  await visitWithStorage(worksheet, { "ninefold:settings": JSON.stringify(stored) });
  await worksheet.expectText("Easy 9×9");
  await worksheet.selectTab("Assists");
  await expect(page.getByRole("radio", { name: "By hand", exact: true })).toBeChecked();

  await worksheet.clickButtons("New");
  await expect(page.getByRole("radio", { name: "6×6" })).toBeChecked();
  await expect(page.getByRole("dialog").getByRole("combobox")).toHaveValue("pointing");
  await worksheet.selectRadio("By level");
  await expect(page.getByRole("radio", { name: "Medium" })).toBeChecked();
  await worksheet.pressKeys("Escape");

  await worksheet.clickButtons("Settings");
  for (const [label, checked] of [
    ["Dark", true],
    ["Shade peers", false],
    ["Highlight the selected digit", false],
    ["Check for mistakes", true],
    ["Show the timer", false],
    ["Place a candidate with one click", true],
  ] as const) {
    await expect(page.getByLabel(label)).toBeChecked({ checked });
  }
  await worksheet.selectRadio("Light");
  await expect
    .poll(() => page.evaluate(() => JSON.parse(localStorage.getItem("ninefold:settings") ?? "")))
    .toEqual({ ...stored, theme: "light" });
});

test("an unreadable game is not deleted or overwritten", async ({ worksheet, page }) => {
  const games = {
    "ninefold:game:truncated": VERSION_1.slice(0, 99),
    "ninefold:game:later": VERSION_1.replace('"version":1', '"version":2'),
    "ninefold:game:corrupt": VERSION_1.replace("r1c2", "r9c9"),
  };
  await visitWithStorage(worksheet, games);
  await worksheet.expectText("A saved game could not be opened");
  await worksheet.expectText("Easy 9×9");
  await page.reload();
  await worksheet.expectText("Easy 9×9");
  expect(await page.evaluate(() => ({ ...localStorage }))).toMatchObject(games);
});

test("tabs synchronise a game, and opening a link preserves it", async ({
  worksheet,
  page,
  context,
}) => {
  await worksheet.openPuzzle(EASY_4X4);
  const secondTab = new WorksheetPage(await context.newPage());
  await secondTab.page.goto("./");
  await secondTab.getCell("r1c2").click();
  await secondTab.pressKeys("2");
  await worksheet.expectCell("r1c2", "placed 2");

  await secondTab.page.goto(`./#p=${EASY_9X9}`);
  await secondTab.expectCell("r1c3", "given 3");
  await page.reload();
  await worksheet.expectCell("r1c2", "placed 2");
  await secondTab.clickButtons("Games");
  await secondTab.page.getByRole("button", { name: /4×4/ }).click();
  await secondTab.expectCell("r1c2", "placed 2");
});

test("a write conflict forks the game instead of overwriting it", async ({ worksheet, page }) => {
  await visitWithStorage(worksheet, { "ninefold:game:old": VERSION_1 });
  await worksheet.expectText(/^rated/);
  const modifiedGame = VERSION_1.replace('digit\\":2', 'digit\\":4');
  await page.evaluate((text) => localStorage.setItem("ninefold:game:old", text), modifiedGame);
  await worksheet.clickButtons("Undo", "Games");
  await expect(page.getByRole("button", { name: /4×4/ })).toHaveCount(2);
  expect(await page.evaluate(() => localStorage.getItem("ninefold:game:old"))).toBe(modifiedGame);
});

for (const puzzle of [EASY_9X9, EASY_4X4]) {
  test(`a link round-trips the ${puzzle.length} cells of a position, with their candidates`, async ({
    worksheet,
    page,
    browser,
  }) => {
    await worksheet.openPuzzle(puzzle);
    await worksheet.getCell("r1c2").click();
    await worksheet.pressKeys("Shift+Digit1", "ArrowDown", "3");
    await worksheet.clickButtons("Share", "Copy link");
    const recipient = new WorksheetPage(await browser.newPage());
    await recipient.page.goto(await page.evaluate(() => navigator.clipboard.readText()));
    await expect.poll(() => recipient.getCellLabels()).toEqual(await worksheet.getCellLabels());
    await recipient.page.close();
  });
}

test("partial notes are kept in a link, and constrain nothing in an export", async ({
  worksheet,
  page,
  browser,
}) => {
  const exportJson = async () => {
    await worksheet.clickButtons("Share");
    await page.getByLabel("Format").selectOption("json");
    return page.getByLabel("Exported text").inputValue();
  };
  await worksheet.openPuzzle(EASY_4X4);
  const expectedExport = await exportJson();

  const candidates = [...EASY_4X4].map((symbol) => (symbol === "." ? [] : [Number(symbol)]));
  candidates[1] = [2];
  await worksheet.pressKeys("Escape");
  await worksheet.openPuzzle(JSON.stringify({ puzzle: EASY_4X4, candidates }));
  await expect(worksheet.getCell("r1c2")).toHaveAccessibleName(/^r1c2, \D+2$/);
  expect(await exportJson()).toBe(expectedExport);

  const recipient = new WorksheetPage(await browser.newPage());
  await recipient.page.goto(await page.getByLabel("Link").inputValue());
  await expect.poll(() => recipient.getCellLabels()).toEqual(await worksheet.getCellLabels());
  await recipient.page.close();
});

test("a puzzle is exported, and printed without the controls", async ({ worksheet, page }) => {
  await worksheet.openPuzzle(EASY_9X9);
  await worksheet.clickButtons("Share");
  await worksheet.selectRadio("The puzzle");
  await page.getByLabel("Format").selectOption("csv");
  const [file] = await Promise.all([page.waitForEvent("download"), worksheet.clickButtons("Save")]);
  expect(readFileSync(await file.path(), "utf8")).toBe(`puzzle\n${EASY_9X9}\n`);
  await page.emulateMedia({ media: "print" });
  await expect(worksheet.getCell("r1c3").locator(".given")).toBeVisible();
  await expect(page.locator(".present").first()).toBeHidden();
  await expect(page.getByRole("button")).toHaveCount(0);
});

test("a malformed link shows its parse error", async ({ worksheet, page }) => {
  await page.goto(`./#p=${EASY_9X9.slice(1)}`);
  await worksheet.expectText("Easy 9×9");
  await worksheet.expectText(/^Line 1: /);
});
