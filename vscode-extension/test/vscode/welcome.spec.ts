// What a newcomer meets. scripts/pictures.sh takes the extension's pictures from the first test.

import fs from 'node:fs';
import type { Locator } from '@playwright/test';
import { platformPackage } from '../paths';
import { CodeServer } from './codeServer';
import { expect, test } from './fixtures';
import { Workbench } from './workbench';

const laptop = { width: 1366, height: 768 };
/** The walkthrough scales a picture down, so a small window keeps its text readable. */
const oneColumn = { width: 920, height: 440 };
const twoColumns = { width: 1200, height: 520 };

async function shoot(code: Workbench, name: string, part?: Locator): Promise<void> {
  for (const theme of ['light', 'dark'] as const) {
    await code.useTheme(theme);
    const path = test.info().outputPath(`${name}-${theme}.png`);
    await (part ?? code.page).screenshot({ path, animations: 'disabled' });
  }
}

async function follow(
  code: Workbench,
  step: string,
  button: string,
  size = oneColumn,
): Promise<void> {
  await code.page.setViewportSize(laptop);
  await code.run('MLIR: Open Walkthrough');
  await code.walkthrough.getByText(step, { exact: true }).click();
  await expectLoaded(code.walkthrough.locator('.getting-started-media img'));
  await shoot(code, button);
  if (await code.sideBar.isVisible()) await code.run('View: Toggle Primary Side Bar Visibility');
  await code.walkthrough.getByRole('button', { name: button }).last().click();
  await code.page.mouse.move(0, 0);
  await code.page.setViewportSize(size);
}

async function expectLoaded(image: Locator): Promise<void> {
  await expect
    .poll(() => image.evaluate((it: HTMLImageElement) => it.naturalWidth))
    .toBeGreaterThan(0);
}

test('the walkthrough opens once, and each step does what it says', async ({ browser }) => {
  test.slow();
  const host = new CodeServer({ opensWalkthroughs: true });
  // They would put a temporary folder's name in the pictures.
  host.setWorkspaceSettings({ 'breadcrumbs.enabled': false });
  try {
    host.install(platformPackage);
    const code = await Workbench.open(browser, await host.start('--disable-workspace-trust'));
    const picture = (name: string) => shoot(code, `pictures/${name}`, code.editors);
    await expect(code.walkthrough).toContainText('Get Started with MLIR');
    await expect(code.activeTab).not.toContainText('Setup VS Code');

    await follow(code, 'Fix a fault', 'Open Three Mistakes');
    await expect(code.source.errors).toHaveCount(2);
    await code.source.click('llvm.nocapture');
    await code.page.keyboard.press('Control+K');
    await code.page.keyboard.press('Control+I');
    await expect(code.hover).toContainText('Quick Fix');
    await picture('fix');
    await code.page.keyboard.press('Escape');
    await code.acceptFirstQuickFix();
    await expect(code.source.errors).toHaveCount(1);
    await code.closeEverything();

    await follow(code, 'Hover over an op', 'Open the Corrected File');
    await code.source.hoverOver('llvm.fmul');
    await expect(code.hover).toContainText('fmul float');
    await picture('hover');

    await follow(code, 'Watch the LLVM IR', 'Open the Preview', twoColumns);
    await expect(code.pane.text).toContainText('define');
    await code.source.click('llvm.fmul');
    await expect.poll(() => code.pane.highlightedLines()).toEqual(['%3 = fmul float %0, %1']);
    await picture('preview');
    await code.closeEverything();

    await follow(code, 'Ask what LLVM did', 'Show Remarks on Two Loops', twoColumns);
    await expect(code.quickInput).toContainText(/safe to reorder.*vectorized loop/);
    await shoot(code, 'remarks-list');
    await code.pick('✗ Line 6');
    await expect(code.statusBar).toContainText('Ln 6, Col 5');
    await expect(code.source.text).toContainText('✗ not vectorized');
    await expect(code.source.lenses.first()).toContainText('0 spills');
    await picture('remarks');
    await code.closeEverything();

    await follow(code, 'Set up your project', 'Create or Open Project File');
    await expect(code.source.text).toContainText('version: 1');
    await picture('project');

    await follow(code, 'Find the pass that did it', 'Open a Pass Log', twoColumns);
    await expect(code.passes.filter({ hasText: "despite 'llvm.readonly'" })).toBeVisible();
    await code.clickPass('canonicalize');
    await expect(code.changed).toContainText('call @put(');
    await expect(code.notifications).toHaveCount(0);
    await shoot(code, 'pictures/passes');
    await code.closeEverything();

    await code.reload();
    await code.run('File: New Untitled Text File');
    await code.run('MLIR: Show Registers and Spills');
    await expect(code.notifications).toContainText('Open an MLIR file first');
    await expect(code.page.getByRole('tab', { name: /Welcome|Walkthrough/ })).toHaveCount(0);
    await code.page.close();
  } finally {
    await host.stop();
  }
});

test("the extension's page has its icon, and the guide its pictures", async ({ code }) => {
  const size = code.page.viewportSize() ?? laptop;
  await code.page.setViewportSize(laptop);
  await code.run('Extensions: Show Installed Extensions');
  await code.sideBar.getByText('MLIR LLVM Dialect', { exact: true }).click();
  await expect(code.webview.locator('body')).toContainText('Show Registers and Spills');
  const icon = code.page.locator('.extension-editor img[src*="icon.png"]');
  await expectLoaded(icon);
  await shoot(code, 'page');
  await code.closeEverything();
  await code.showView('Explorer');

  await code.run('MLIR: Open Guide');
  await expect(code.webview.locator('img')).toHaveCount(7);
  for (const image of await code.webview.locator('img').all()) await expectLoaded(image);
  await shoot(code, 'guide');
  await code.page.setViewportSize(size);
});

test("a newcomer's searches find their commands", async ({ code }) => {
  await code.openFile('arithmetic.mlir');
  await expect(code.statusBar).toContainText('No target');
  await code.page.keyboard.press('F1');
  for (const [word, title] of Object.entries({
    remarks: 'MLIR: Show Remarks',
    vectorize: 'MLIR: Show Remarks',
    spills: 'MLIR: Show Registers and Spills',
    project: 'MLIR: Create or Open Project File',
  })) {
    await code.quickInput.locator('input[type=text]').fill(`>${word}`);
    await expect(code.quickInput.locator('.highlight').first()).toHaveText(new RegExp(word, 'i'));
    await expect(code.quickInput).toContainText(title);
  }
});

test("a newcomer's list of spills asks for a target, and starts with the worst", async ({
  code,
  host,
}) => {
  const clobbers = ['bx', 'bp', '12', '13', '14', '15'].map((it) => `~{r${it}}`).join();
  fs.writeFileSync(
    `${host.workspace}/spills.mlir`,
    `llvm.func @idle() { llvm.return }
    llvm.func @other()
    llvm.func @keeps(%a: i64) -> i64 {
      llvm.call @other() : () -> ()
      llvm.inline_asm has_side_effects "", "${clobbers}" : () -> ()
      llvm.call @other() : () -> ()
      llvm.inline_asm has_side_effects "", "${clobbers}" : () -> ()
      llvm.return %a : i64
    }`,
  );
  await code.openFile('spills.mlir');
  await code.run('MLIR: Show Registers and Spills');
  await code.pick('x86_64-unknown-linux-gnu');
  await expect(code.quickInput).toContainText(/@keeps.* [1-9] spill.*@idle.* 0 spills/);
  await code.pick('@keeps');
  await expect(code.statusBar).toContainText('Ln 3,');
  await expect(code.pane.text).toContainText('retq');

  await code.openFile('arithmetic.mlir');
  await code.run('MLIR: Show Remarks: What Did LLVM Vectorize, Unroll or Inline?');
  await expect(code.notifications).toContainText('There are no remarks for this module at -O2.');
  host.setWorkspaceSettings({});
  await expect(code.statusBar).toContainText('No target');
});

test("a newcomer's project file is opened, and never replaced", async ({ code, host }) => {
  const file = `${host.workspace}/.mlir-llvm-lsp.yaml`;
  fs.writeFileSync(file, '# Mine.\n');
  await code.run('MLIR: Create or Open Project File');
  await expect(code.source.text).toContainText('Mine.');
  expect(fs.readFileSync(file, 'utf8')).toBe('# Mine.\n');
});
