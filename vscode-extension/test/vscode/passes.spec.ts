// workspace/passes.mlir is what `mlir-opt --mlir-print-ir-after-all` printed.

import fs from 'node:fs';
import { expect, test } from './fixtures';

test('the Passes view leads from a finding to the change', async ({ code }, info) => {
  await code.openFile('passes.mlir');
  await expect(code.passes).toHaveText([
    /First seen after symbol-dce/,
    /cse/,
    /canonicalize/,
    /despite 'llvm.readonly'/,
    /convert-arith-to-llvm/,
    /convert-func-to-llvm/,
  ]);

  await code.passes.filter({ hasText: '#2' }).click();
  await expect(code.activeTab).toContainText('cse (dump 2)');
  await expect(code.changed).toContainText('%2 = arith.muli %0, %0');
  await code.run('MLIR Passes: Next Pass');
  await expect(code.activeTab).toContainText('canonicalize (dump 4)');
  await expect(code.changed).toContainText('call @put(');
  await expect(code.page.locator('.editor.modified .squiggly-warning')).toBeVisible();
  await code.page.screenshot({ path: info.outputPath('passes.png') });
  await code.run('MLIR Passes: Previous Pass');
  await expect(code.activeTab).toContainText('cse (dump 2)');

  await code.run('MLIR Passes: Show All Passes');
  await expect(code.passes.filter({ hasText: '#3' })).toContainText('no change');
  await code.run('MLIR Passes: Show Only Passes That Changed Something');
});

test('a log opens from disk, and an op is traced to its pass', async ({ code, host }) => {
  // Over the 50 MB that VS Code hands to extensions.
  const log = fs.readFileSync(`${host.workspace}/passes.mlir`, 'utf8');
  fs.writeFileSync(`${host.workspace}/build.log`, log + 'other output\n'.repeat(5_000_000));
  await code.openFile('arithmetic.mlir');
  await code.runInExplorer('build.log', 'Open as Pass Log');
  await expect(code.page.locator('.pane-header', { hasText: 'Passes' })).toContainText('build.log');

  await code.passes.filter({ hasText: 'convert-func-to-llvm' }).click();
  await code.changed.getByText('llvm.mul').click();
  await code.run('MLIR: Which Pass Introduced This?');
  await expect(code.notifications).toContainText('introduced by convert-arith-to-llvm');
  await expect(code.activeTab).toContainText('convert-arith-to-llvm (dump 5)');
});

test('a project file sets the target, and the status bar says so', async ({ code, host }) => {
  await code.openFile('arithmetic.mlir');
  await expect(code.statusBar).toContainText('No target');
  fs.writeFileSync(`${host.workspace}/.mlir-llvm-lsp.yaml`, 'target: {triple: riscv64}\n');
  await expect(code.statusBar).toContainText('riscv64 (project)');
  fs.rmSync(`${host.workspace}/.mlir-llvm-lsp.yaml`);
  await expect(code.statusBar).toContainText('No target');
});
