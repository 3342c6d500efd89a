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

test.describe('with the defaults of VS Code, on a small screen', () => {
  const counting = (name: string, length: number) => {
    const ops = Array.from({ length }, (_, n) => `  %v${n + 1} = llvm.add %v${n}, %v0 : i32\n`);
    return `llvm.func @${name}(%v0: i32) -> i32 {\n${ops.join('')}  llvm.return %v${length} : i32\n}\n`;
  };

  test.beforeEach(async ({ code, host }) => {
    host.setWorkspaceSettings({
      'editor.minimap.enabled': true,
      'editor.scrollBeyondLastLine': true,
      'editor.stickyScroll.enabled': true,
    });
    await code.page.setViewportSize({ width: 1366, height: 720 });
  });

  test.afterEach(async ({ code, host }, info) => {
    await code.page.screenshot({ path: info.outputPath('small.png') });
    host.setWorkspaceSettings({});
    await code.page.setViewportSize({ width: 1500, height: 720 });
  });

  test("each line shows its own chunk, and never another's output", async ({ code, host }) => {
    fs.writeFileSync(
      `${host.workspace}/chunks.mlir`,
      `${counting('long', 50)}\n// -----\n// A comment.\n${counting('short', 0)}// -----\nllvm.func @broken() { llvm.retrun }\n`,
    );
    await code.preview('chunks.mlir');
    await code.goToLine(52);
    await expect(code.pane.text).toContainText('ret i32 %51');
    await code.goToLine(56);
    await expect(code.pane.text).toContainText(/ModuleID.*@short/);
    await code.goToLine(54);
    await expect(code.pane.text).toContainText('ret i32 %51');

    await code.goToLine(58);
    await code.page.keyboard.type('?');
    await expect(code.statusBar).toContainText('Stale');
    await code.goToLine(61);
    await expect(code.pane.lenses).toContainText('No output: line 61');
    await expect(code.pane.text).toHaveText('');
  });

  test('the pane follows the focus between two visible sources', async ({ code }) => {
    await code.preview('arithmetic.mlir');
    await code.run('View: Split Editor Down');
    await code.clickFile('split.mlir', { clickCount: 2 });
    const workbench = code.page.locator('.part.editor');
    await expect(workbench).toContainText(/void\s@first/);
    await expect(code.tabs.filter({ hasText: '(LLVM)' })).toHaveText(['split.mlir (LLVM)']);
    await code.source.click('@triple');
    await expect(workbench).toContainText(/define\si32\s@triple/);
    await expect(code.tabs.filter({ hasText: '(LLVM)' })).toHaveText(['arithmetic.mlir (LLVM)']);
    await expect(workbench).toContainText('Whole module');
  });

  test('a large file starts on a function, and leaves the scope of others', async ({
    code,
    host,
  }) => {
    fs.writeFileSync(
      `${host.workspace}/large.mlir`,
      `!word = i32\nmodule {\n${counting('one', 1)}${counting('two', 1)}}\n${'\n'.repeat(5000)}`,
    );
    await code.preview('large.mlir');
    await expect(code.pane.lenses).toContainText('Function @one');
    await code.source.click('@two');
    await expect(code.pane.lenses).toContainText('Function @two');
    await code.source.retype('word', '!renamed');
    await code.openFile('arithmetic.mlir');
    await expect(code.pane.lenses).toContainText('Whole module');
    await expect(code.pane.text).toContainText(/@triple.*@square/);
    await code.openFile('large.mlir');
    await expect(code.pane.lenses).toContainText('Function @one');
    await expect(code.statusBar).not.toContainText('Stale');
  });

  test('code that is left out is marked, and a copy says so', async ({ code, host }, info) => {
    fs.writeFileSync(
      `${host.workspace}/gap.mlir`,
      `llvm.func @kept() {
  llvm.br ^exit
^exit:
  llvm.return
}
func.func @lost(%t: tensor<4xf32, "packed">) -> tensor<4xf32, "packed"> {
  %0 = linalg.exp ins(%t : tensor<4xf32, "packed">) outs(%t : tensor<4xf32, "packed">) -> tensor<4xf32, "packed">
  return %0 : tensor<4xf32, "packed">
}
`,
    );
    const clipboard = () => code.page.evaluate(() => navigator.clipboard.readText());
    const mark = "; @lost is left out: cannot lower 'linalg.exp'";
    await code.preview('gap.mlir');
    await expect(code.pane.lenses).toContainText('1 left out');
    await code.goToLine(7);
    await expect.poll(() => code.pane.highlightedLines()).toEqual([mark]);
    await code.page.screenshot({ path: info.outputPath('gap.png') });

    await code.goToLine(3);
    await code.page.keyboard.press('Control+L');
    await code.page.keyboard.press('Control+L');
    await code.run('MLIR: Copy LLVM IR of Selection');
    await expect.poll(clipboard).toMatch(/^1: .*\n {2}ret void\n$/);
    await code.page.keyboard.press('Control+A');
    await code.run('MLIR: Copy LLVM IR of Selection');
    await expect(code.notifications).toContainText('The copy is not complete. @lost');
    await expect.poll(clipboard).toContain(`  ret void\n}\n\n${mark}\n`);
  });

  test('neither a reload nor F12 in the pane adds a column or a tab', async ({ code }) => {
    const expected = ['arithmetic.mlir', 'arithmetic.mlir (LLVM)'];
    await code.preview('arithmetic.mlir');
    await code.pane.click('mul');
    await code.reload();
    await expect(code.pane.text).toContainText('@triple');
    await expect(code.page.locator('.editor-group-container')).toHaveCount(2);

    for (const op of ['mul', 'add']) {
      await code.pane.click(op);
      await expect
        .poll(() => code.source.highlightedLines())
        .toEqual([expect.stringContaining(`llvm.${op}`)]);
      await code.page.keyboard.press('F12');
      await expect(code.activeTab).toHaveText('arithmetic.mlir');
      await expect(code.tabs).toHaveText(expected);
      await expect
        .poll(() => code.source.cursorLine())
        .toEqual([expect.stringContaining(`llvm.${op}`)]);
    }

    // The source is behind another tab.
    await code.openFile('negate.ll');
    await code.pane.click('mul');
    await code.page.keyboard.press('F12');
    await expect(code.source.text).toContainText('llvm.mul');
    await expect(code.tabs).toHaveText([expected[0] ?? '', 'negate.ll', expected[1] ?? '']);
  });

  test('the status bar opens the controls', async ({ code }, info) => {
    await code.preview('arithmetic.mlir');
    await code.openFile('negate.ll');
    await code.statusBar.getByText('LLVM IR · No optimization').click();
    await expect(code.quickInput).toContainText('Whole module');
    for (const theme of ['light', 'dark'] as const) {
      await code.useTheme(theme);
      await code.page.screenshot({ path: info.outputPath(`controls-${theme}.png`) });
    }
    await code.quickInput.getByText('Optimization', { exact: true }).click();
    await code.pick('-O2');
    await expect(code.pane.text).toContainText('mul i32 %0, 3');
    await expect(code.statusBar).toContainText('LLVM IR · -O2 · Whole module');
  });
});
