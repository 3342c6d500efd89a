import fs from 'node:fs';
import { expect, test } from './fixtures';

test('the pane follows typing, goes stale on an error, and recovers', async ({ code }, info) => {
  await code.preview('arithmetic.mlir');
  await expect(code.pane.text).toContainText('mul i64');
  await code.source.retype('llvm.mul', 'llvm.xor');
  await expect(code.pane.text).toContainText('xor i64');

  await code.source.retype('llvm.xor', 'llvm.nonsense');
  await expect(code.pane.lenses).toContainText(/Stale: line 8: .*llvm\.nonsense/);
  await expect(code.statusBar).toContainText('Stale: line 8');
  await expect(code.pane.text).toContainText('xor i64');
  await expect.poll(() => code.pane.opacityOf('xor')).toBeLessThan(1);
  await code.page.screenshot({ path: info.outputPath('stale.png') });

  await code.source.retype('llvm.nonsense', 'llvm.sdiv');
  await expect(code.pane.text).toContainText('sdiv i64');
  await expect(code.pane.lenses).toContainText('Whole module');
  await expect(code.statusBar).not.toContainText('Stale');
  await expect.poll(() => code.pane.opacityOf('sdiv')).toBe(1);
});

test('the source and the pane are linked both ways', async ({ code }, info) => {
  await code.preview('kernel.mlir');
  await code.pane.click('fmul');
  await expect
    .poll(() => code.source.highlightedLines())
    .toEqual([expect.stringContaining('llvm.fmul')]);

  await code.page.keyboard.press('F12');
  await expect(code.activeTab).toHaveText('kernel.mlir');
  await expect.poll(() => code.source.cursorLine()).toEqual([expect.stringContaining('llvm.fmul')]);

  await expect(code.pane.text).toContainText('ModuleID');

  await code.source.click('llvm.intr.masked.load');
  await expect
    .poll(() => code.pane.highlightedLines())
    .toEqual([expect.stringContaining('call <4 x float> @llvm.masked.load')]);

  await code.page.keyboard.press('Control+B');
  for (const theme of ['light', 'dark'] as const) {
    await code.useTheme(theme);
    await code.page.screenshot({ path: info.outputPath(`${theme}.png`) });
  }
  await code.page.keyboard.press('Control+B');
});

test('each side scrolls to the cursor of the other, and an edit keeps the place', async ({
  code,
  host,
}) => {
  const functions = Array.from(
    { length: 30 },
    (_, n) => `llvm.func @f${n}() {\n  llvm.return\n}\n`,
  );
  fs.writeFileSync(
    `${host.workspace}/long.mlir`,
    `${functions.join('')}llvm.func @last() { llvm.unreachable }`,
  );
  await code.preview('long.mlir');
  await code.source.click('@f0');
  await code.page.keyboard.press('Control+End');
  await expect(code.pane.text).toContainText('@last');

  await code.source.retype('@last', '@renamed');
  await expect(code.pane.text).toContainText('@renamed');
  await expect(code.pane.text).not.toContainText('ModuleID');

  await code.pane.scrollUpTo('ModuleID');
  await code.page.keyboard.type('?');
  await expect(code.statusBar).toContainText('Stale');
  await code.page.keyboard.press('Backspace');
  await expect(code.statusBar).not.toContainText('Stale');
  await expect(code.pane.text).toContainText('ModuleID');

  await code.pane.click('@f1');
  await expect(code.source.text).toContainText('@f1(');
});

test('-O2 optimizes, and stays linked to the source', async ({ code }) => {
  await code.preview('arithmetic.mlir');
  await expect(code.pane.text).toContainText('add i32');
  await code.pane.clickTitleButton('Choose Optimization Level');
  await code.pick('-O2');
  await expect(code.pane.text).toContainText('mul i32 %0, 3');
  await expect(code.pane.lenses).toContainText('-O2');
  await code.source.click('llvm.mul');
  await expect
    .poll(() => code.pane.highlightedLines())
    .toEqual([expect.stringContaining('mul i64')]);
});

test('assembly asks for a target, and shows AArch64 linked to the source', async ({
  code,
}, info) => {
  await code.openFile('arithmetic.mlir');
  await code.run('MLIR: Show Assembly');
  await code.pick('aarch64-unknown-linux-gnu');
  await expect(code.pane.text).toContainText('mul x0, x0, x0');
  await expect(code.statusBar).toContainText('aarch64-unknown-linux-gnu');
  await code.source.click('llvm.mul');
  await expect.poll(() => code.pane.highlightedLines()).toEqual(['mul x0, x0, x0']);
  await code.page.screenshot({ path: info.outputPath('assembly.png') });

  await code.pane.clickTitleButton('Switch Between LLVM IR and Assembly');
  await expect(code.pane.text).toContainText('mul i64');
  await code.run('MLIR: Choose Target...');
  await code.pick('No target');
  await expect(code.statusBar).toContainText('No target');
});

test('a large file opens on the function under the cursor, and follows it', async ({
  code,
  host,
}) => {
  const small = fs.readFileSync(`${host.workspace}/arithmetic.mlir`, 'utf8');
  fs.writeFileSync(`${host.workspace}/large.mlir`, small + '\n'.repeat(5000));
  await code.preview('large.mlir');
  await expect(code.pane.lenses).toContainText('Function @triple');
  await expect(code.pane.text).not.toContainText('@square');
  await code.source.click('llvm.mul');
  await expect(code.pane.text).toContainText('@square');
  await expect(code.pane.text).not.toContainText('@triple');

  await code.pane.clickTitleButton('Switch Between Module and Function');
  await expect(code.pane.text).toContainText('@triple');
  await expect(code.pane.text).toContainText('@square');
});

test('a split file shows the chunk under the cursor', async ({ code }) => {
  await code.preview('split.mlir');
  await expect(code.pane.text).toContainText('@first');
  await code.source.click('@second');
  await expect(code.pane.text).toContainText('@second');
  await expect(code.pane.text).not.toContainText('@first');
});

test('debug metadata can be hidden', async ({ code }) => {
  await code.preview('debug.mlir');
  await expect(code.pane.text).toContainText('!DISubprogram');
  await code.pane.clickTitleButton('Hide or Show Debug Metadata');
  await expect(code.pane.text).not.toContainText('!DISubprogram');
  await expect(code.pane.text).toContainText('ret void');
});
