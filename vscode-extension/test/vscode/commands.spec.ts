import fs from 'node:fs';
import { expect, test } from './fixtures';

test('the IR of the selection is copied', async ({ code }) => {
  await code.openFile('arithmetic.mlir');
  await code.source.click('%double');
  await code.page.keyboard.press('Control+L');
  await code.page.keyboard.press('Control+L');
  await code.run('MLIR: Copy LLVM IR of Selection');
  await expect
    .poll(() => code.page.evaluate(() => navigator.clipboard.readText()))
    .toBe('  %2 = add i32 %0, %0\n  %3 = add i32 %2, %0\n');
});

test('a module is translated to a file', async ({ code, host }) => {
  await code.openFile('kernel.mlir');
  await code.run('MLIR: Translate to File...');
  await code.answer(/kernel\.ll$/, `${host.workspace}/kernel.ll`);
  await expect(code.activeTab).toContainText('kernel.ll');
  expect(fs.readFileSync(`${host.workspace}/kernel.ll`, 'utf8')).toContain('define i64 @cycles()');
});

test("the server's source action opens the preview", async ({ code }) => {
  await code.openFile('arithmetic.mlir');
  await expect(code.statusBar).toContainText('No target');
  await code.run('Source Action...');
  await code.chooseCodeAction(/Show LLVM IR/);
  await expect(code.pane.root).toContainText('arithmetic.mlir (LLVM)');
  await expect(code.pane.text).toContainText('@triple');
});

test('a code lens opens the preview on its function', async ({ code, host }) => {
  await code.openFile('arithmetic.mlir');
  host.setWorkspaceSettings({ 'mlirLlvm.codeLens.enabled': true });
  await expect(code.source.lenses).toHaveCount(2);
  await code.source.lensLinks('LLVM IR').nth(1).click();
  await expect(code.pane.lenses).toContainText('Function @square');
  host.setWorkspaceSettings({});
  await expect(code.source.lenses).toHaveCount(0);
});

test('LLVM IR is imported as MLIR', async ({ code }) => {
  await code.openFile('negate.ll');
  await code.run('MLIR: Import LLVM IR as MLIR');
  await expect(code.activeTab).not.toContainText('negate.ll');
  await expect(code.source.text).toContainText('llvm.fneg');
});
