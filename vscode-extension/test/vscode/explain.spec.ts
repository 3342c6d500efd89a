import fs from 'node:fs';
import { expect, test } from './fixtures';

test('remarks and resources show while the pane is optimized', async ({ code }, info) => {
  await code.preview('loops.mlir');
  await code.pane.clickTitleButton('Choose Optimization Level');
  await code.pick('-O2');
  await expect(code.source.lenses).toContainText(/\d+ registers, 0 spills/);
  await code.page.keyboard.press('Control+B');
  await code.source.hoverOver('vectorized');
  await expect(code.hover).toContainText('reorder floating-point operations');
  await code.page.screenshot({ path: info.outputPath('remarks.png') });
  await code.page.keyboard.press('Control+B');
  await expect(code.source.root.locator('.squiggly-info, .squiggly-hint')).toHaveCount(0);

  await code.pane.clickTitleButton('Choose Optimization Level');
  await code.pick('No optimization');
  await expect(code.source.text).not.toContainText('vectorized');
  await expect(code.source.lenses).toHaveCount(0);
});

test("a line's one hint gives the worst news, and its hover all of it", async ({
  code,
  host,
}, info) => {
  fs.copyFileSync(`${__dirname}/inputs/two-remarks.mlir`, `${host.workspace}/two-remarks.mlir`);
  await code.preview('two-remarks.mlir');
  await code.pane.clickTitleButton('Choose Optimization Level');
  await code.pick('-O2');
  await expect(code.source.text).toContainText('✗ not vectorized (+1)');
  await expect(code.source.text).not.toContainText('unrolled');
  // While hints are drawn again, other text moves under the mouse.
  await expect(async () => {
    await code.source.hoverOver('vectorized');
    await expect(code.hover).toContainText(/reorder floating-point operations.*unrolled loop/s, {
      timeout: 5000,
    });
  }).toPass({ timeout: 60_000 });
  await code.page.screenshot({ path: info.outputPath('hint.png') });
});

test("LLVM's passes are listed, and an op leads to the one that removed it", async ({
  code,
}, info) => {
  await code.openFile('loops.mlir');
  await code.source.click('llvm.store');
  await code.run("MLIR: Show LLVM's Passes");
  await expect(code.passes.filter({ hasText: 'instcombine' }).first()).toBeVisible();

  await code.run('MLIR: What Happened to This?');
  await expect(code.notifications).toContainText("instcombine removed 'store float %t");
  await expect(code.activeTab).toContainText('instcombine');
  await expect(code.changed).toContainText('ret float %t');
  await expect(code.changed).not.toContainText('store float');
  await code.page.screenshot({ path: info.outputPath('fate.png') });
  await code.run('MLIR Passes: Next Pass');
  await expect(code.activeTab).not.toContainText('instcombine');
});

test("an op's fate opens where it was, though the pass removed much above it", async ({
  code,
  host,
}) => {
  const dead = Array.from({ length: 60 }, (_, n) => `%x${n} = llvm.add %a, %a : i32\n`).join('');
  const calls = 'llvm.call @use(%a) : (i32) -> ()\n'.repeat(90);
  fs.writeFileSync(
    `${host.workspace}/dead.mlir`,
    `llvm.func @use(i32)\nllvm.func @f(%a: i32) {\n${dead}` +
      `%dead = llvm.mul %a, %a : i32\n${calls}llvm.return\n}\n`,
  );
  await code.openFile('dead.mlir');
  await code.goToLine(63);

  await code.run('MLIR: What Happened to This?');
  await expect(code.notifications).toContainText("early-cse removed '%dead = mul");
  // The first call, below the pass's number, the function's header and the entry's label.
  await expect(code.statusBar).toContainText('Ln 4, Col 1');
});

test('the graph follows the cursor and typing, and leads to a block', async ({ code }, info) => {
  const blocks = code.webview.locator('.block');
  await code.openFile('loops.mlir');
  await code.source.click('llvm.fadd');
  await code.run('MLIR: Show Control Flow');
  await expect(blocks).toHaveText([/entry/, /\^loop.*loop/, /\^done.*readonly-written/]);
  await expect(code.webview.locator('.lit')).toContainText('^loop');
  await expect(code.webview.locator('.edge.back')).toHaveText('true');
  for (const theme of ['light', 'dark'] as const) {
    await code.useTheme(theme);
    await expect(code.webview.locator('body')).toHaveClass(new RegExp(`vscode-${theme}`));
    await code.page.screenshot({
      path: info.outputPath(`graph-${theme}.png`),
      animations: 'disabled',
    });
  }

  await blocks.last().click();
  await expect.poll(() => code.source.cursorLine()).toEqual(['^done:']);
  await code.page.keyboard.press('End');
  await code.page.keyboard.insertText('\n"a.b"("<img src=x>") : () -> ()');
  await expect(code.webview.locator('.lit')).toContainText('<img src=x>');
  await expect(code.webview.locator('img')).toHaveCount(0);
});

test('a large graph is drawn, and one that is too large is refused', async ({
  code,
  host,
}, info) => {
  const block = (n: number) =>
    `llvm.cond_br %c, ^b${n}, ^b${n % 7 ? n + 2 : Math.max(n - 5, 0)}\n^b${n}:\n`;
  const of = (count: number) =>
    `llvm.func @f${count}(%c: i1) {\n${Array.from({ length: count - 3 }, (_, n) => block(n)).join('')}` +
    `llvm.return\n^b${count - 3}:\nllvm.return\n^b${count - 2}:\nllvm.return\n}`;
  fs.writeFileSync(`${host.workspace}/blocks.mlir`, `${of(500)}\n${of(1200)}`);
  await code.openFile('blocks.mlir');
  await code.run('MLIR: Show Control Flow');
  await expect(code.webview.locator('.block')).toHaveCount(500);
  await expect(code.webview.locator('.block').first()).toBeInViewport();
  await code.page.screenshot({ path: info.outputPath('large.png') });
  await code.source.click('%c');
  await code.page.keyboard.press('Control+End');
  await expect(code.webview.locator('header')).toContainText('@f1200 has 1200 blocks');
});

test('a diagnostic is reduced to a test', async ({ code }) => {
  await code.openFile('loops.mlir');
  await expect(code.source.root.locator('.squiggly-warning')).toHaveCount(1);
  await code.source.click('llvm.store');
  await code.run('Refactor...');
  await code.chooseCodeAction(/Reduce to a test/);
  await expect(code.source.text).toContainText(/RUN:.*llvm\.store/);
  await expect(code.source.text).not.toContainText('llvm.fadd');
});
