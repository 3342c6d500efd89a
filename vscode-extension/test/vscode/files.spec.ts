// Hovers and symbols as they are drawn, and files that are not plain MLIR.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from './fixtures';

const kernel = `module attributes {ttg.target = "cuda:80"} {
  llvm.func @_ZN2ns3addEii(%a: i32 {tt.divisibility = 16 : i32})
      attributes {nvvm.reqntid = array<i32: 128>} {
    %0 = llvm.inline_asm "mov.b32 $0, $1;", "=r,r" %a : (i32) -> i32
    llvm.return
  }
}
`;

function bytecodeOf(text: string): Buffer {
  const tools = execFileSync('sh', ['-c', 'llvm-config-22 --bindir || llvm-config --bindir']);
  return execFileSync(
    `${tools.toString().trim()}/mlir-opt`,
    ['--emit-bytecode', '--mlir-very-unsafe-disable-verifier-on-parsing', '--verify-each=false'],
    { input: text },
  );
}

test("hovers explain a kernel's attributes, and keep a table's cells apart", async ({
  code,
  host,
}) => {
  fs.writeFileSync(`${host.workspace}/a.mlir`, kernel);
  await code.openFile('a.mlir');
  for (const [name, words] of [
    ['ttg.target', 'The GPU that Triton compiles for'],
    ['nvvm.reqntid', 'exactly this many threads'],
    ['llvm.inline_asm', 'Constraint'],
  ] as const) {
    await code.page.keyboard.press('Escape');
    await code.source.hoverOver(name);
    await expect(code.hover).toContainText(words);
  }
  expect(await code.hover.locator('td').nth(1).textContent()).toBe('=r\u2003');
});

test('breadcrumbs and Go to Symbol have demangled names', async ({ code, host }) => {
  fs.writeFileSync(`${host.workspace}/a.mlir`, kernel);
  await code.openFile('a.mlir');
  await code.source.click('llvm.return');
  await expect(code.source.breadcrumbs).toContainText('ns::add(int, int)');
  await code.page.keyboard.press('F1');
  await code.quickInput.locator('input[type=text]').fill('@ns::add');
  await code.pick('ns::add(int, int)');
  await expect(code.statusBar).toContainText('Ln 2,');
});

test('invalid bytecode opens under any name, survives a reload, and follows its file', async ({
  code,
  host,
}, info) => {
  const file = `${host.workspace}/a.mlir`;
  fs.writeFileSync(file, bytecodeOf('llvm.func @invalid() -> i32 { llvm.return }'));
  await code.clickFile('a.mlir');
  await expect(code.source.text).toContainText('"llvm.return"');
  await expect(code.source.errors).toHaveCount(1);
  await expect(code.tabs).toHaveText(['a.mlir']);

  await code.reload();
  await expect(code.source.errors).toHaveCount(1);
  await code.page.screenshot({ path: info.outputPath('invalid.png') });

  fs.truncateSync(file, 40);
  await expect(code.source.text).toContainText(/no\slonger[^]*bad\sMLIR\sbytecode/);
  await expect(code.source.errors).toHaveCount(0);
  await expect(code.statusBar.getByLabel('No Problems').first()).toBeVisible();
  await code.page.screenshot({ path: info.outputPath('bad.png') });
  fs.truncateSync(file, 0);
  await expect(code.source.text).toContainText(/not\sMLIR\sbytecode/);
  fs.rmSync(file);
  await expect(code.source.text).toContainText(/No\W+such\W+file/);
  fs.writeFileSync(file, bytecodeOf('llvm.func @mended()'));
  await expect(code.source.text).toContainText('@mended');
});

test('bytecode that has gone bad does not pass for an empty module', async ({ code, host }) => {
  const file = `${host.workspace}/a.mlirbc`;
  fs.writeFileSync(file, bytecodeOf('llvm.func @first() { llvm.return }'));
  await code.clickFile('a.mlirbc');
  await expect(code.source.text).toContainText('@first');
  await code.source.clickTitleButton('Show LLVM IR');
  await expect(code.pane.text).toContainText('@first');

  fs.truncateSync(file, 40);
  await expect(code.pane.lenses).toContainText('can no longer be read');
  await code.run('MLIR: Translate to File...');
  await expect(code.notifications).toContainText('can no longer be read');
  fs.writeFileSync(file, bytecodeOf('llvm.func @second() { llvm.return }'));
  await expect(code.pane.text).toContainText('@second');
});

test('bytecode in a hidden tab loses its problems when it goes bad', async ({ code, host }) => {
  const file = `${host.workspace}/a.mlirbc`;
  fs.writeFileSync(file, bytecodeOf('llvm.func @invalid() -> i32 { llvm.return }'));
  await code.clickFile('a.mlirbc');
  await expect(code.statusBar.getByLabel('Errors: 1').first()).toBeVisible();
  await code.openFile('arithmetic.mlir');
  fs.truncateSync(file, 40);
  await expect(code.statusBar.getByLabel('No Problems').first()).toBeVisible();
});

test('a file that is only named like bytecode is named in the error', async ({ code, host }) => {
  fs.writeFileSync(`${host.workspace}/a.mlirbc`, 'hello');
  await code.clickFile('a.mlirbc');
  await expect(code.notifications).toContainText('a.mlirbc: it is not MLIR bytecode');
});

test('the Explorer imports a whole file, and errors name it', async ({ code, host }) => {
  fs.writeFileSync(`${host.workspace}/a.ll`, '; stray\ndeclare void @whole()\n');
  await code.openFile('a.ll');
  await code.page.keyboard.press('Shift+End');
  await code.run('MLIR: Import LLVM IR as MLIR');
  await expect(code.notifications).toContainText(/selection in a\.ll: .*no function or global/);
  await code.runInExplorer('a.ll', 'Import LLVM IR as MLIR');
  await expect(code.source.text).toContainText(/llvm.func\s@whole/);

  fs.writeFileSync(`${host.workspace}/b.ll`, '\nwrong\n');
  await code.runInExplorer('b.ll', 'Import LLVM IR as MLIR');
  await expect(code.notifications.filter({ hasText: 'Cannot import b.ll: line 2' })).toBeVisible();
});

test("Translate to File goes by the name's extension", async ({ code, host }) => {
  fs.writeFileSync(`${host.workspace}/a.mlir`, kernel);
  const translateTo = async (name: string) => {
    await code.openFile('a.mlir');
    await code.run('MLIR: Translate to File...');
    await code.answer(/a\.ll$/, `${host.workspace}/${name}`);
  };
  for (const name of ['a.ptx', 'a.S', 'a.asm']) {
    await translateTo(name);
    await expect(code.activeTab).toContainText(name);
    expect(fs.readFileSync(`${host.workspace}/${name}`, 'utf8')).toContain('.target sm_80');
    await code.run('View: Close All Editors');
  }
  await translateTo('a.o');
  await expect(code.notifications.filter({ hasText: 'Cannot write a .o file' })).toBeVisible();

  await translateTo('a.amdgcn');
  await expect(code.notifications.filter({ hasText: '.amdgcn file for nvptx64' })).toBeVisible();
  fs.writeFileSync(`${host.workspace}/b.mlir`, 'module attributes {llvm.target_triple = "arm"} {}');
  await code.openFile('b.mlir');
  await code.run('MLIR: Translate to File...');
  await code.answer(/b\.ll$/, `${host.workspace}/b.ptx`);
  await expect(code.notifications.filter({ hasText: '.ptx file for arm' })).toBeVisible();
  for (const name of ['a.amdgcn', 'b.ptx'])
    expect(fs.existsSync(`${host.workspace}/${name}`)).toBe(false);
});

test('Choose Target leads to the project file that sets it', async ({ code, host }) => {
  fs.writeFileSync(`${host.workspace}/.mlir-llvm-lsp.yaml`, 'target:\n  triple: aarch64\n');
  await code.preview('arithmetic.mlir');
  await expect(code.statusBar).toContainText('aarch64 (project)');
  await code.run('MLIR: Choose Target...');
  await expect(code.activeTab).toContainText('.mlir-llvm-lsp.yaml');
  await expect(code.notifications.filter({ hasText: 'wins over the settings' })).toBeVisible();
});

test('the warning of a missing tool goes once it is built', async ({ code, host }) => {
  fs.writeFileSync(`${host.workspace}/.mlir-llvm-lsp.yaml`, 'tool: ./my-opt\n');
  await code.openFile('arithmetic.mlir');
  await expect(code.source.warnings).toHaveCount(1);
  fs.writeFileSync(`${host.workspace}/my-opt`, '#!/bin/sh\ncat\n', { mode: 0o755 });
  await expect(code.source.warnings).toHaveCount(0);
});
