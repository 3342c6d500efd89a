// scripts/pictures.sh takes a picture from the first test.

import fs from 'node:fs';
import { expect, test } from './fixtures';

test.beforeEach(async ({ code, host }) => {
  fs.copyFileSync(`${__dirname}/inputs/lowering.mlir`, `${host.workspace}/lowering.mlir`);
  await code.openFile('lowering.mlir');
});

test('a check lights its match, and is marked while it fails', async ({ code }, info) => {
  await code.goToLine(12);
  await code.run('MLIR: Show Test Output');
  await expect(code.pane.lenses).toContainText(/RUN.at.line.1:.passed.*built-in.mlir-opt/);
  await expect.poll(() => code.pane.highlightedLines()).toEqual(['%2 = llvm.fadd %0, %1 : f32']);

  await code.goToLine(16);
  await code.page.keyboard.press('End');
  await code.page.keyboard.insertText(' %');
  await expect(code.pane.lenses).toContainText('Stale');
  await expect(code.pane.text).toContainText('llvm.intr.sqrt');
  await code.page.keyboard.press('Backspace');
  await code.page.keyboard.press('Backspace');
  await expect(code.pane.lenses).not.toContainText('Stale');

  await code.goToLine(14);
  await code.page.keyboard.press('End');
  await code.page.keyboard.insertText('(%[[XX]])');
  await expect(code.pane.lenses).toContainText(/RUN.at.line.1:.failed.*1.failure/);
  // The search for the failing check starts where the one before it has matched.
  await expect.poll(() => code.pane.highlightedLines()).toEqual(['%2 = llvm.fadd %0, %1 : f32']);
  await expect(code.source.errors).toHaveCount(1);

  await code.goToLine(12);
  await expect.poll(() => code.pane.highlightedLines()).toEqual(['%2 = llvm.fadd %0, %1 : f32']);
  const size = code.page.viewportSize() ?? { width: 1500, height: 720 };
  await code.page.keyboard.press('Control+B');
  await code.page.setViewportSize({ width: 1320, height: 500 });
  await expect(code.sideBar).toBeHidden();
  await code.editors.screenshot({ path: info.outputPath('pictures/test.png') });
  await code.page.setViewportSize(size);
  await code.page.keyboard.press('Control+B');

  // A check of another prefix takes the pane to its RUN line.
  await code.goToLine(15);
  await expect(code.pane.lenses).toContainText(/RUN.at.line.2:.passed.*mlir-translate/);
  await expect
    .poll(() => code.pane.highlightedLines())
    .toEqual([expect.stringMatching(/= call float/)]);

  // The marks go with the output, whether the pane shows something else or is closed.
  await code.run('MLIR: Show LLVM IR');
  await expect(code.pane.lenses).toContainText('Whole module');
  await expect(code.source.errors).toHaveCount(0);
  await code.run('MLIR: Show Test Output');
  await expect(code.source.errors).toHaveCount(1);
  await expect(code.tabs).toHaveCount(2);
  await code.tabs.filter({ hasText: '(Test Output)' }).click({ button: 'middle' });
  await expect(code.source.errors).toHaveCount(0);
});

test("a RUN line's passes start with the input", async ({ code, host }) => {
  await code.goToLine(10);
  await code.run('MLIR: Show Passes');
  await code.pick('Line 1');
  await expect(code.passes).toHaveText([/Input.*#0/, /convert-to-llvm.*#2/]);

  host.setWorkspaceSettings({ 'mlirLlvm.codeLens.enabled': true });
  await code.source.lensLinks('Passes').nth(1).click();
  await expect(code.passes).toHaveText([/Input.*#0/, /convert-to-llvm.*#1/]);
  host.setWorkspaceSettings({});
  await code.clickPass('convert-to-llvm');
  await expect(code.changed).toContainText('llvm.fmul');
  await expect(code.activeTab).toContainText('(dump 1)');
});

test('the passes stay with their RUN line and chunk through edits', async ({ code, host }) => {
  const run = '// RUN: mlir-opt %s -split-input-file';
  fs.writeFileSync(
    `${host.workspace}/chunks.mlir`,
    `${run} -convert-to-llvm\nmodule {}\n// -----\nfunc.func private @second()\n`,
  );
  await code.openFile('chunks.mlir');
  await code.goToLine(4);
  await code.run('MLIR: Show Passes');
  await expect(code.sideBar).toContainText('chunks.mlir, RUN at line 1');

  await code.source.text.click();
  await code.page.keyboard.press('Control+Home');
  await code.page.keyboard.insertText(`${run} -cse\n${'//\n'.repeat(5)}`);
  await code.run('MLIR Passes: Read the Log Again');
  await expect(code.sideBar).toContainText('chunks.mlir, RUN at line 7');
  await code.clickPass('convert-to-llvm');
  await expect(code.changed).toContainText('@second');
});

test('a slow tool is said to be running', async ({ code, host }) => {
  const folder = host.workspace;
  const tool = `#!/bin/sh\nwhile [ -e '${folder}/gate' ]; do sleep 0.1; done\necho 'module {}'\n`;
  fs.writeFileSync(`${folder}/slow-opt`, tool, { mode: 0o755 });
  fs.writeFileSync(`${folder}/.mlir-llvm-lsp.yaml`, 'tool: ./slow-opt\n');
  fs.writeFileSync(`${folder}/slow.mlir`, '// RUN: slow-opt %s | FileCheck %s\n// CHECK: module\n');
  await code.openFile('slow.mlir');
  await code.run('MLIR: Show Test Output');
  await expect(code.pane.lenses).toContainText(/passed.*slow-opt/);

  fs.writeFileSync(`${folder}/gate`, '');
  await code.goToLine(3);
  await code.page.keyboard.insertText('module {}');
  await expect(code.pane.lenses).toContainText(/line.1:.running/);
  await expect(code.statusBar).toContainText(/line.1:.running/);
  fs.rmSync(`${folder}/gate`);
  await expect(code.pane.lenses).toContainText(/line.1:.passed/);
});
