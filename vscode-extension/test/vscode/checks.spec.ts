import type { Locator } from '@playwright/test';
import { expect, test } from './fixtures';

const source = `// RUN: mlir-opt %s | FileCheck %s
// CHECK-LABEL: @twice
// CHECK: %[[TOTAL:.*]] = llvm.add
// CHEKC: llvm.return
// CHECK-SAME: %[[TOTAL]]
llvm.func @twice(%a: i32) -> i32 {
%0 = llvm.add %a, %a : i32
llvm.return %0 : i32
}`;

test('checks are coloured, marked and renamed', async ({ code }) => {
  const { keyboard } = code.page;
  const colourOf = (text: string) =>
    code.source.token(text).evaluate((token) => getComputedStyle(token).color);
  const rename = async (token: Locator, name: string) => {
    await token.click();
    await keyboard.press('F2');
    const input = code.page.locator('.rename-box input');
    await expect(input).toBeFocused();
    await input.fill(name);
    await input.press('Enter');
  };

  await code.openNewFile(source);
  await expect(code.source.warnings).toHaveCount(1);
  await expect.poll(() => colourOf('TOTAL')).not.toBe(await colourOf('RUN:'));

  await rename(code.source.token('TOTAL'), 'SUM');
  await expect(code.source.text).toContainText(/\[\[SUM:.*\[\[SUM\]\]/);

  // The edit of the label waits, unticked, in the Refactor Preview.
  await rename(code.source.text.getByText('@twice').last(), 'double');
  const preview = code.page.locator('.bulk-edit-panel');
  await preview.getByRole('treeitem', { name: /CHECK lines/ }).getByRole('checkbox').check();
  await preview.getByRole('button', { name: 'Apply' }).click();
  await expect(code.source.text).toContainText(/CHECK-LABEL:\s@double.*llvm\.func\s@double/);
});
