// What the preview follows, and where a source can come from.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { serverExecutable } from '../paths';
import { expect, test } from './fixtures';

const inputs = path.join(__dirname, '../../../test/Inputs');

test('the pane follows the cursor into a module, and the active tab', async ({ code, host }) => {
  fs.copyFileSync(`${inputs}/gpu.mlir`, `${host.workspace}/gpu.mlir`);
  await code.preview('gpu.mlir');
  await code.source.click('llvm.fmul');
  await expect(code.pane.text).toContainText('@kern');
  await code.source.click('llvm.add');
  await expect(code.pane.text).toContainText('@host');
  await code.openFile('arithmetic.mlir');
  await expect(code.pane.text).toContainText('@triple');
});

test('the pane survives a reload and a rename', async ({ code, host }) => {
  fs.copyFileSync(`${host.workspace}/arithmetic.mlir`, `${host.workspace}/before.mlir`);
  await code.preview('before.mlir');
  await code.reload();
  await expect(code.pane.text).toContainText('@triple');

  await code.clickFile('before.mlir');
  await code.page.keyboard.press('F2');
  await code.page.keyboard.type('after\n');
  await expect(code.pane.root.locator('.tab.active')).toContainText('after.mlir (LLVM)');
  await expect(code.pane.text).toContainText('@triple');
});

test('the pane survives a first save', async ({ code, host }) => {
  await code.run('File: New Untitled Text File');
  await code.run('Change Language Mode');
  await code.answer('', 'MLIR');
  await expect(code.statusBar).toContainText('No target');
  await code.page.keyboard.insertText('llvm.func @fresh()');
  await code.run('MLIR: Show LLVM IR');
  await expect(code.pane.text).toContainText('@fresh');
  await code.page.keyboard.press('Control+S');
  await code.answer(/my project/, `${host.workspace}/saved.mlir`);
  await expect(code.pane.root.locator('.tab.active')).toContainText('saved.mlir (LLVM)');
  await expect(code.pane.text).toContainText('@fresh');
});

test('bytecode is shown as text, and checked until it is closed', async ({ code, host }) => {
  const tools = execFileSync('sh', ['-c', 'llvm-config-22 --bindir || llvm-config --bindir']);
  execFileSync(
    `${tools.toString().trim()}/mlir-opt`,
    ['--emit-bytecode', 'mistake.mlir', '-o', 'binary.mlirbc'],
    { cwd: host.workspace },
  );
  await code.clickFile('binary.mlirbc');
  await expect(code.source.text).toContainText('llvm.inline_asm');
  await expect(code.source.errors).toHaveCount(1);
  await code.source.clickTitleButton('Show LLVM IR');
  await expect(code.pane.text).toContainText('call i32 asm');
  await code.closeEverything();
  await expect(code.statusBar.getByLabel('No Problems').first()).toBeVisible();
});

test('bytecode that cannot be read says why', async ({ code, host }) => {
  fs.writeFileSync(`${host.workspace}/cut.mlirbc`, Buffer.from('ML\xefR\0\0', 'latin1'));
  await code.clickFile('cut.mlirbc');
  await expect(code.notifications).toContainText('bad MLIR bytecode: attempting to parse');
});

test("newer bytecode names its writer, and opens through the project's tool", async ({
  code,
  host,
}) => {
  fs.copyFileSync(`${inputs}/mlir23.mlirbc`, `${host.workspace}/23.mlirbc`);
  await code.clickFile('23.mlirbc');
  await expect(code.notifications).toContainText('written by MLIR23.0.0git');
  await code.closeEverything();

  const tool = '#!/bin/sh\ncat > /dev/null\necho "llvm.func @printed_by_tool()"\n';
  fs.writeFileSync(`${host.workspace}/newer-opt`, tool, { mode: 0o755 });
  fs.writeFileSync(`${host.workspace}/.mlir-llvm-lsp.yaml`, 'tool: ./newer-opt\n');
  // The server hears of the project file a little later.
  await expect(async () => {
    await code.run('View: Close All Editors');
    await code.clickFile('23.mlirbc');
    await expect(code.source.text).toContainText('printed_by_tool', { timeout: 5000 });
  }).toPass({ timeout: 60_000 });
});

test("a finding and Go to Definition lead to the user's own source", async ({
  code,
  host,
}, info) => {
  fs.writeFileSync(`${host.workspace}/a-helper.py`, 'def helper():\n    barrier()\n');
  fs.writeFileSync(`${host.workspace}/a-kernel.py`, 'def kernel():\n    pass\n    helper()\n');
  fs.writeFileSync(
    `${host.workspace}/a-dump.mlir`,
    `llvm.func @kernel() {
  llvm.fence monotonic loc(#site)
  llvm.return
}
#site = loc(callsite("a-helper.py":2:5 at "a-kernel.py":3:5))
`,
  );
  await code.openFile('a-dump.mlir');
  await expect(code.source.errors).toHaveCount(1);
  await code.source.hoverOver('llvm.fence');
  await expect(code.hover).toContainText(/source: a-helper.py:2:5.*called from: a-kernel.py:3:5/);
  await code.page.screenshot({ path: info.outputPath('source.png') });
  await code.hover.getByText('a-kernel.py(3, 5)').click();
  await expect(code.activeTab).toContainText('a-kernel.py');
  await expect(code.statusBar).toContainText('Ln 3, Col 5');

  await code.openFile('a-dump.mlir');
  await code.source.click('llvm.fence');
  await code.page.keyboard.press('F12');
  await expect(code.peek).toContainText('Definitions (2)');
  await expect(code.peek).toContainText(/a-helper.py.*a-kernel.py/);
  await code.page.keyboard.press('Escape');
});

test('Translate to File asks which part, and writes what translate does', async ({
  code,
  host,
}) => {
  fs.copyFileSync(`${inputs}/split.mlir`, `${host.workspace}/three.mlir`);
  await code.openFile('three.mlir');
  await code.run('MLIR: Translate to File...');
  await code.pick('The whole file');
  await code.answer(/three\.ll$/, `${host.workspace}/three.ll`);
  await expect(code.notifications).toContainText('left out of the output');
  expect(fs.readFileSync(`${host.workspace}/three.ll`, 'utf8')).toBe(
    execFileSync(serverExecutable, ['translate', `${host.workspace}/three.mlir`], {
      stdio: 'pipe',
    }).toString(),
  );
});

test('a copy has labels and braces, and every chunk', async ({ code, host }) => {
  const text = ['loop-and-helper', 'split'].map((it) => fs.readFileSync(`${inputs}/${it}.mlir`));
  fs.writeFileSync(`${host.workspace}/copied.mlir`, text.join('// -----\n'));
  await code.openFile('copied.mlir');
  await code.page.keyboard.press('Control+A');
  await code.run('MLIR: Copy LLVM IR of Selection');
  await expect
    .poll(() => code.page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/@loop[^}]*\n\d+: [^}]*\n}\n[^]*@second[^]*@third/);
});

test('a typed triple is checked, and then used', async ({ code, host }) => {
  await code.openFile('arithmetic.mlir');
  await code.run('MLIR: Show Assembly');
  await expect(code.quickInput).toContainText('Target for modules');
  await code.answerAtOnce('aarch46-linux-musl');
  await expect(code.quickInput).toContainText('aarch64');
  await code.answer('aarch46-linux-musl', 'aarch64-linux-musl');
  await expect(code.pane.text).toContainText('w0');
  host.setWorkspaceSettings({});
});

test("a rule's page opens rendered, and its links work", async ({ code }) => {
  await code.openFile('loops.mlir');
  await code.source.hoverOver('store');
  await code.hover.getByText('readonly-written').click();
  await expect(code.webview.getByRole('heading', { name: 'readonly-written' })).toBeVisible();
  await code.webview.getByRole('link', { name: 'how pointers are followed' }).click();
  await expect(code.webview.getByRole('heading', { name: 'What is silent' })).toBeVisible();
});

test('the old side of a diff is not checked', async ({ code, host }) => {
  const git = (...words: string[]) => execFileSync('git', words, { cwd: host.workspace });
  const withOp = (op: string) => `llvm.func @f() {\n  ${op}\n}\n`;
  fs.writeFileSync(`${host.workspace}/mended.mlir`, withOp('llvm.retrun'));
  git('init', '--quiet');
  git('add', 'mended.mlir');
  fs.writeFileSync(`${host.workspace}/mended.mlir`, withOp('llvm.unreachble'));
  host.setWorkspaceSettings({ 'git.enabled': true, 'git.decorations.enabled': false });

  await code.openFile('mended.mlir');
  // The command does nothing until the repository's status has been read.
  await expect(code.statusBar).toContainText('*+');
  await code.run('Git: Open Changes');
  await expect(code.page.locator('.editor.original')).toContainText('retrun');
  await expect(code.page.locator('.editor.modified .squiggly-error')).toHaveCount(1);
  await code.changed.getByText('unreachble').dblclick();
  await code.page.keyboard.type('llvm.return ');
  await expect(code.page.locator('.squiggly-error')).toHaveCount(0);
  await expect(code.statusBar.getByLabel('No Problems').first()).toBeVisible();

  host.setWorkspaceSettings({});
});

test("a large module's pane follows an edit of one function", async ({ code, host }) => {
  const body = `(%x: i32) -> i32 {\n  %0 = llvm.add %x, %x {note = "${'x'.repeat(300)}"} : i32\n  llvm.return %0 : i32\n}\n`;
  const functions = Array.from({ length: 250 }, (_, n) => `llvm.func @f${n}${body}`);
  fs.writeFileSync(`${host.workspace}/large.mlir`, functions.join(''));
  await code.preview('large.mlir');
  await code.source.retype('llvm.add', 'llvm.xor');
  await expect(code.pane.text).toContainText(/@f0[^}]*xor\si32[^]*@f1[^}]*add\si32/);
  await code.source.click('llvm.add');
  await expect.poll(() => code.pane.highlightedLines()).toEqual(['%2 = add i32 %0, %0']);
});
