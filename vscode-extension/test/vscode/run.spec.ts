// scripts/pictures.sh takes a picture from the first test, and one from the last.

import fs from 'node:fs';
import { expect, test } from './fixtures';

const examples = `${__dirname}/../../../examples`;

test('a run shows its values and follows typing', async ({ code, host }, info) => {
  fs.copyFileSync(`${__dirname}/inputs/run.mlir`, `${host.workspace}/run.mlir`);
  await code.openFile('run.mlir');
  await code.source.click('llvm.urem');
  await code.run('MLIR: Run Function');
  await expect(code.quickInput).toContainText('i32, made up');
  await code.pick('%a = 3');
  await code.answer('3', '1071');
  await code.pick('%b = 2');
  await code.answer('2', '462');
  await expect(code.quickInput).toContainText('%b = 462');
  await code.page.screenshot({ path: info.outputPath('form.png') });
  await code.page.keyboard.press('Enter');
  await expect(code.source.lenses).toContainText('returned 21');
  await expect(code.source.text).toContainText('%rest = 147, 21, 0');
  await expect(code.source.text).toContainText('%y = 462, 147, 21');
  await expect.poll(() => code.source.opacityOf('llvm.sub')).toBeLessThan(1);
  expect(await code.source.opacityOf('llvm.urem')).toBe(1);

  const size = code.page.viewportSize() ?? { width: 1500, height: 720 };
  await code.page.keyboard.press('Control+B');
  await code.page.setViewportSize({ width: 920, height: 440 });
  await code.editors.screenshot({ path: info.outputPath('pictures/run-dark.png') });
  await code.page.setViewportSize(size);
  await code.page.keyboard.press('Control+B');
  await code.source.hoverOver('%rest');
  await expect(code.hover).toContainText(/3 times in the run of @gcd\(1071, 462\).*147/s);
  await code.page.screenshot({ path: info.outputPath('rounds.png') });

  await code.source.retype('eq', 'slt');
  await expect(code.source.lenses).toContainText('fault:');
  await expect(code.source.errors).toHaveCount(1);
  await expect(code.source.text).toContainText('%y = 462, 147, 21, 0');
  await code.source.hoverOver('llvm.urem');
  await expect(code.hover).toContainText('in the run of @gcd(1071, 462)');
  await code.page.screenshot({ path: info.outputPath('fault.png') });
  await code.page.mouse.move(0, 0);

  await code.source.lensLinks('Stop').click();
  await expect(code.source.lenses).toHaveCount(0);
  await expect(code.source.errors).toHaveCount(0);
  await expect(code.source.text).not.toContainText('147');
  expect(await code.source.opacityOf('llvm.sub')).toBe(1);

  // The arguments are remembered, so no form comes.
  await code.source.clickTitleButton('Run Function');
  await expect(code.source.text).toContainText('%a = 1071');
});

test('a lens runs a function, and what it prints is shown', async ({ code, host }) => {
  fs.writeFileSync(
    `${host.workspace}/prints.mlir`,
    'func.func @main() {\n  %n = arith.constant 4711 : i32\n  vector.print %n : i32\n  return\n}\n',
  );
  await code.openFile('prints.mlir');
  host.setWorkspaceSettings({ 'mlirLlvm.codeLens.enabled': true });
  await code.source.lensLinks('Run').click();
  await expect(code.output).toContainText(/4711.*@main\(\).returned/);
  await code.source.retype('4711', '815');
  await expect(code.output).toContainText('815');
  await expect(code.output).not.toContainText('4711');
  host.setWorkspaceSettings({});
  await code.run('MLIR: Stop Running');
  await expect(code.source.lenses).toHaveCount(0);
  await code.run('View: Toggle Panel Visibility');
});

test("a kernel's race goes when its barrier is typed", async ({ code, host }, info) => {
  fs.copyFileSync(`${examples}/reverse.mlir`, `${host.workspace}/reverse.mlir`);
  await code.openFile('reverse.mlir');
  await code.source.click('llvm.sub');
  await code.run('MLIR: Run Function');
  await expect(code.quickInput).toContainText('Block = 64');
  await code.pick('Count accesses = no');
  await expect(code.quickInput).toContainText('Count accesses = yes');
  await code.page.screenshot({ path: info.outputPath('form.png') });
  await code.page.keyboard.press('Enter');
  await expect(code.source.lenses).toContainText('fault:');
  await expect(code.source.errors).toHaveCount(1);
  await expect(code.source.text).toContainText('%swapped = racing');
  await code.page.keyboard.press('F8');
  await expect(code.problem).toContainText(
    /thread.0.reads.*reverse.mlir\(12,.3\):.thread.63.writes.it.here/s,
  );
  await code.page.screenshot({ path: info.outputPath('race.png') });
  await code.page.keyboard.press('Escape');

  await code.goToLine(12);
  await code.page.keyboard.press('End');
  await code.page.keyboard.type('\nnvvm.barrier');
  await code.page.keyboard.press('Escape');
  await expect(code.source.lenses).toContainText('returned');
  await expect(code.source.errors).toHaveCount(0);
  await expect(code.source.text).toContainText('%swapped = 63');

  await code.source.lensLinks('Thread 0').click();
  await code.answer('0', '37');
  await expect(code.source.text).toContainText('%swapped = 26');
  await expect(code.source.lenses).toContainText('Thread 37');
  await code.source.hoverOver('%swapped');
  await expect(code.hover).toContainText(/is 26 in thread 37.*across the warp/s);
  const cells = code.hover.locator('td code');
  await expect(cells).toHaveText(Array.from({ length: 32 }, (_, lane) => String(31 - lane)));
  await code.page.screenshot({ path: info.outputPath('warp.png'), animations: 'disabled' });
  await code.page.mouse.move(0, 0);
});

function dump(pass: string, ops: string): string {
  return `// -----// IR Dump After ${pass} //----- //
module {
  llvm.func @f(%x: i32) -> i32 {
    ${ops}
    llvm.return %r : i32
  }
}

`;
}

test('a run of the dumps finds the pass that changed the result', async ({ code, host }, info) => {
  // It would take many minutes to reach the limit on steps.
  const spin = `%wide = llvm.sext %x : i32 to i4096
    llvm.br ^loop
  ^loop:
    %slow = llvm.mul %wide, %wide : i4096
    llvm.br ^loop
  ^end:
    %r = llvm.add %x, %x : i32`;
  const right = dump('Parse (parse)', '%r = llvm.mul %x, %x : i32');
  fs.writeFileSync(`${host.workspace}/slow.log`, dump('Spin (spin)', spin) + right);
  // This is the log of docs/wrong-result.md.
  fs.copyFileSync(`${__dirname}/inputs/build.log`, `${host.workspace}/build.log`);
  fs.copyFileSync(`${examples}/diagonals.mlir`, `${host.workspace}/diagonals.mlir`);
  await code.openFile('diagonals.mlir');
  const find = code.sideBar.getByRole('button', { name: 'Find the Pass That Changed the Result' });

  await code.runInExplorer('slow.log', 'Open as Pass Log');
  await code.passes.first().hover();
  await find.click();
  await expect(code.notifications).toContainText('Running the dumps');
  await code.notifications.getByRole('button', { name: 'Cancel' }).click();
  await expect(code.notifications).toHaveCount(0);

  await code.runInExplorer('build.log', 'Open as Pass Log');
  await code.passes.filter({ hasText: 'unroll-jam' }).hover();
  await find.click();
  await expect(code.activeTab).toContainText('affine-loop-unroll-jam (dump 2)');
  await expect(code.changed).toContainText('step 2');
  await expect(code.output).toContainText(
    /element.\[2,.0\].of.argument.0:\s+dump.1:.-114\s+dump.2:.-21/,
  );
  // The answer is the one notification, once that of the progress has gone.
  await expect(code.notifications).toHaveText([/changes what @diagonals does/]);
  await code.page.mouse.move(0, 0);
  await code.page.screenshot({ path: info.outputPath('pictures/bisect.png') });

  // Zeros have the same sums in any order.
  await code.notifications.getByRole('button', { name: 'Other Inputs' }).click();
  await code.answer('', 'diagonals');
  await expect(code.quickInput).toContainText('Arguments');
  await code.answer('', 'i32[5,4]=0');
  await expect(code.output).toContainText('No pass changes what @diagonals does');
  await code.run('View: Toggle Panel Visibility');
});
