import fs from 'node:fs';
import { expect, test } from './fixtures';

const start = 'llvm.func @callee(%my-val: i32) {\n  \n  llvm.return\n}\n';

test('Enter after a complete word makes a new line', async ({ code, host }) => {
  const { keyboard } = code.page;
  fs.writeFileSync(`${host.workspace}/typed.mlir`, start);
  await code.openFile('typed.mlir');
  await expect(code.statusBar).toContainText('No target');
  await keyboard.press('ArrowDown');
  await keyboard.press('End');
  await code.typeLastWord('%a = llvm.mlir.zero : ', '!llvm.ptr');
  await expect(code.suggestions).toContainText('ptr');
  await keyboard.press('Enter');
  await expect(code.statusBar).toContainText('Ln 3');

  await code.typeLastWord('%v = ', 'masked-lo');
  await expect(code.suggestions).toContainText('masked-load');
  await keyboard.press('Tab');
  await expect(code.source.text).toContainText(/%v\s=\sllvm\.intr\.masked\.load/);
});

test('a name is one word, and a snippet does not repeat its keyword', async ({ code, host }) => {
  const { keyboard } = code.page;
  fs.writeFileSync(`${host.workspace}/words.mlir`, `${start}llvm.func @g()`);
  await code.openFile('words.mlir');
  await code.source.retype('%my-val', '%x');
  await expect(code.source.text).toContainText('(%x:');

  await keyboard.press('Control+End');
  await code.typeLastWord(' attributes ', '{target-f');
  await expect(code.suggestions).toContainText('target-features');
  await keyboard.press('Tab');
  await expect(code.source.text).toContainText(/@g\(\)\sattributes\s\{target_features.*>\}$/);
  await expect(code.source.errors).toHaveCount(0);
});

test('symbol search finds a demangled name, and a name with its @', async ({ code, host }) => {
  fs.writeFileSync(`${host.workspace}/mangled.mlir`, 'llvm.func @_ZN8TestInfo3RunEv()\n');
  await code.openFile('mangled.mlir');
  await expect(code.statusBar).toContainText('No target');
  for (const query of ['TestInfo::Run', '@_ZN8Test']) {
    await code.page.keyboard.press('F1');
    await code.quickInput.locator('input[type=text]').fill(`#${query}`);
    await expect(code.quickInput.locator('.label-name').first()).toContainText(query);
    await code.page.keyboard.press('Escape');
  }
});

test('blocks fold at the end of a large file', async ({ code, host }) => {
  const body = '() {\n  llvm.br ^next\n^next:\n  llvm.return\n}\n';
  const text = Array.from({ length: 5100 }, (_, n) => `llvm.func @f${n}${body}`).join('');
  fs.writeFileSync(`${host.workspace}/many.mlir`, text.replace(/return\n}\n$/, 'unreachable\n}'));
  await code.openFile('many.mlir');
  await expect(code.statusBar).toContainText('No target');
  await code.page.keyboard.press('Control+End');
  await expect(async () => {
    await code.run('Unfold All');
    await code.source.click('llvm.unreachable');
    await code.page.keyboard.press('Control+Shift+BracketLeft');
    await expect(code.source.text).toContainText(/\^next:\s*\}$/, { timeout: 2000 });
  }).toPass();
});
