import axe from "axe-core";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { EASY_9X9, expect, test } from "./worksheet-page";

test("the gzipped site is under 900 KB", () => {
  const entries = readdirSync("dist", { recursive: true, withFileTypes: true });
  const files = entries
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  const byteCount = files.reduce(
    (sum, file) => sum + gzipSync(readFileSync(file), { level: 9 }).length,
    0,
  );
  expect(byteCount).toBeLessThan(900_000);
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`the ${colorScheme} theme passes an accessibility audit`, async ({ worksheet, page }) => {
    const expectNoViolations = async () => {
      const { violations } = (await page.evaluate("axe.run()")) as axe.AxeResults;
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([]);
    };
    await page.emulateMedia({ colorScheme });
    await worksheet.openPuzzle(EASY_9X9);
    await page.evaluate(axe.source);
    await worksheet.getCell("r1c1").click();
    await worksheet.pressKeys("3", "ArrowRight");
    await expectNoViolations();
    await worksheet.clickButtons("Undo");
    await worksheet.selectTab("Steps");
    await worksheet.clickButtons("List the steps");
    await worksheet.expectText("Step 1 of");
    await expectNoViolations();
    for (const dialog of ["New", "Share"]) {
      await worksheet.clickButtons(dialog);
      await expectNoViolations();
      await worksheet.pressKeys("Escape");
    }
  });
}
