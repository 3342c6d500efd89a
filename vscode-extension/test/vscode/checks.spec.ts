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
  await code.openNewFile(source);
  await expect(code.source.warnings).toHaveCount(1);
  const ofComment = await code.source.colourOf('RUN:');
  await expect.poll(() => code.source.colourOf('TOTAL')).not.toBe(ofComment);

  await code.source.click('TOTAL');
  await code.rename('SUM');
  await expect(code.source.text).toContainText(/\[\[SUM:.*\[\[SUM\]\]/);

  await code.source.text.getByText('@twice').last().click();
  await code.rename('double');
  await code.confirmEdit('CHECK-LABEL');
  await expect(code.source.text).toContainText(/CHECK-LABEL:\s@double.*llvm\.func\s@double/);
});
