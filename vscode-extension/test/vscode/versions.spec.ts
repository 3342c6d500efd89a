import fs from 'node:fs';
import { expect, test } from './fixtures';

const text = (load: string) => `llvm.func @f(%p: !llvm.ptr) {
  %first = llvm.load %p ${load}: !llvm.ptr -> i32

  llvm.return
}
`;

test('the status bar follows the version of MLIR', async ({ code, host }) => {
  const { keyboard } = code.page;
  const shown = code.statusBar.getByText(/^MLIR \d/);
  fs.writeFileSync(`${host.workspace}/a-version.mlir`, text(''));
  await code.openFile('a-version.mlir');
  await expect(shown).toHaveText('MLIR 22');

  await code.source.click('%first');
  await keyboard.press('End');
  await keyboard.insertText('\n  llvm.store %first, %p <alignment = 4> : i32, !llvm.ptr');
  await expect(shown).toHaveText('MLIR 24+ (seen)');
  await code.run('File: Revert File');
  await expect(shown).toHaveText('MLIR 22');

  fs.writeFileSync(`${host.workspace}/.mlir-llvm-lsp.yaml`, 'mlirVersion: 21\n');
  await expect(shown).toHaveText('MLIR 21 (project)');
  await shown.click();
  await expect(code.activeTab).toContainText('.mlir-llvm-lsp.yaml');
  await expect(shown).toBeHidden();
  await code.openFile('a-version.mlir');
  fs.rmSync(`${host.workspace}/.mlir-llvm-lsp.yaml`);
  await expect(shown).toHaveText('MLIR 22');
  const left = async (it: typeof shown) => (await it.boundingBox())?.x ?? NaN;
  expect(await left(code.statusBar.getByText('No target'))).toBeLessThan(await left(shown));

  host.setWorkspaceSettings({ 'mlirLlvm.mlirVersion': 23 });
  await expect(shown).toHaveText('MLIR 23 (settings)');
  await shown.click();
  await expect(code.page.locator('.settings-editor')).toContainText('Mlir Version');
  await keyboard.press('Control+W');
  host.setWorkspaceSettings({});
  await expect(shown).toHaveText('MLIR 22');
});

test('a snippet is spelt as the version of MLIR has it', async ({ code, host }) => {
  const { keyboard } = code.page;
  fs.writeFileSync(`${host.workspace}/a-newer.mlir`, text('<alignment = 4> '));
  await code.openFile('a-newer.mlir');
  await expect(code.statusBar).toContainText('MLIR 24+ (seen)');
  await code.source.click('%first');
  await keyboard.press('ArrowDown');
  await code.typeFor('masked-load', '%v = masked-lo');
  await keyboard.press('Tab');
  await expect(code.source.text).toContainText(
    /%v\s=\sllvm\.intr\.masked\.load\(.*\),\salignment\(4\)/,
  );
});
