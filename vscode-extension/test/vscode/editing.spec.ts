import { expect, test } from './fixtures';

test('a mistake gets a squiggle, and the light bulb fixes it', async ({ code }) => {
  await code.openFile('mistake.mlir');
  await expect(code.source.errors).toHaveCount(1);
  await code.source.click('$42');
  await code.applyQuickFix(/\$\$42/);
  await expect(code.source.text).toContainText('movl $$42, $0');
  await expect(code.source.errors).toHaveCount(0);
});

test('an action that only silences is no quick fix', async ({ code }) => {
  await code.openNewFile('llvm.func @f(%missing)');
  await expect(code.source.errors).toHaveCount(1);
  // The cursor is beside the error, which is at the closing bracket.
  await code.source.root.locator('.codicon-gutter-lightbulb').click();
  await expect(code.codeActions).toHaveText([/Reduce to a test/]);
  await code.page.keyboard.press('Escape');

  await code.run('Source Action...');
  await code.chooseCodeAction(/Add expected-error comment/);
  await expect(code.source.text).toContainText('expected-error');
});

test('a rewrite that is blocked names the line', async ({ code }) => {
  await code.openFile('outdated.mlir');
  await expect(code.source.errors).toHaveCount(2);
  await code.source.click('llvm.load');
  await code.acceptFirstQuickFix();
  await expect(code.notifications).toContainText('line 2 blocks the rewrite');
});

test('a hover shows the LLVM IR of an op', async ({ code }) => {
  await code.openFile('kernel.mlir');
  await code.source.hoverOver('llvm.intr.masked.load');
  await expect(code.hover).toContainText('call <4 x float> @llvm.masked.load.v4f32.p0');
});

test('an untitled document is checked and previewed', async ({ code }) => {
  await code.openNewFile('llvm.func @scratch(i32 {llvm.nocapture})');
  await expect(code.source.errors).toHaveCount(1);

  await code.source.retype('i32', '!llvm.ptr');
  await code.page.keyboard.press('Control+K');
  await code.page.keyboard.press('V');
  await expect(code.pane.text).toContainText('declare void @scratch(ptr captures(none))');
});

test('markup in a symbol stays text in hovers, the header and messages', async ({ code }) => {
  const link = /\[run\]\W?\(command:mlirLlvm\.showLog\)/;
  await code.preview('markup.mlir');
  await code.pane.clickTitleButton('Switch Between Module and Function');
  await expect(code.pane.lenses).toContainText(/\$\W?\(bug\)/);

  await code.source.hoverOver('command:');
  await expect(code.hover).toContainText(link);
  await expect(code.hover.locator('a[data-href]')).toHaveCount(0);

  await code.source.click('llvm.call');
  await code.run('MLIR: Copy LLVM IR of Selection');
  await expect(code.notifications).toContainText(link);
  await expect(code.notifications.locator('.notification-list-item-message a')).toHaveCount(0);
});

test('a setting applies without a reload', async ({ code, host }) => {
  await code.openFile('mistake.mlir');
  await expect(code.source.errors).toHaveCount(1);
  host.setWorkspaceSettings({ 'mlirLlvm.target.triple': 'riscv64-unknown-linux-gnu' });
  await expect(code.statusBar).toContainText('riscv64-unknown-linux-gnu');
  host.setWorkspaceSettings({});
  await expect(code.statusBar).toContainText('No target');
});
