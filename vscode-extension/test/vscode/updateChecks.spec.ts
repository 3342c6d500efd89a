import fs from 'node:fs';
import { expect, test } from './fixtures';

test('CHECK lines are written for a function, and then for the file', async ({ code, host }) => {
  const lines = [
    '// RUN: mlir-opt %s --convert-to-llvm | FileCheck %s',
    'func.func @first(%size: i32) -> i32 { return %size : i32 }',
    'func.func @second() { return }',
  ];
  fs.writeFileSync(`${host.workspace}/checks.mlir`, `${lines.join('\n')}\n`);
  await code.openFile('checks.mlir');
  await expect(code.statusBar).toContainText('No target');
  await code.goToLine(2);
  // Beside a line that is not indented, the light bulb stands in the margin.
  await expect(code.source.root.locator('.codicon-gutter-lightbulb')).toBeVisible();
  await code.page.keyboard.press('Control+.');
  await code.chooseCodeAction(/Update CHECK Lines/);
  await expect(code.source.text).toContainText('llvm.return %[[SIZE]] : i32');
  await expect(code.source.text).not.toContainText('llvm.func @second');

  await code.run('MLIR: Update All CHECK Lines');
  await expect(code.source.text).toContainText('CHECK-LABEL: llvm.func @second() {');
});
