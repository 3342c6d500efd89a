// workspace/passes.mlir is what `mlir-opt --mlir-print-ir-after-all` printed.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from './fixtures';

const log = fs.readFileSync(`${__dirname}/workspace/passes.mlir`, 'utf8');
/** The same pipeline on another program, in which `cse` goes by another name. */
const otherLog = log.replaceAll('muli', 'subi').replace('CSE (cse)', 'Merge (merge)');
const findingLine = log.split('\n').findIndex((line) => line.includes(' call @put')) + 1;

test('the Passes view leads from a finding to the change', async ({ code }, info) => {
  await code.openFile('passes.mlir');
  await code.notifications.getByRole('button', { name: 'Show Passes' }).click();
  await expect(code.passes).toHaveText([
    /First seen after symbol-dce/,
    /cse/,
    /canonicalize/,
    /despite 'llvm.readonly'/,
    /convert-arith-to-llvm/,
    /convert-func-to-llvm/,
  ]);

  await code.clickPass('#2');
  await expect(code.activeTab).toContainText('cse (dump 2)');
  await expect(code.changed).toContainText('%2 = arith.muli %0, %0');
  await code.run('MLIR Passes: Next Pass');
  await expect(code.activeTab).toContainText('canonicalize (dump 4)');
  await expect(code.changed).toContainText('call @put(');
  await expect(code.page.locator('.editor.modified .squiggly-warning')).toBeVisible();
  await code.page.screenshot({ path: info.outputPath('passes.png') });
  await code.run('MLIR Passes: Previous Pass');
  await expect(code.activeTab).toContainText('cse (dump 2)');

  await code.run('MLIR Passes: Show All Passes');
  await expect(code.passes.filter({ hasText: '#3' })).toContainText('no change');
  await code.run('MLIR Passes: Show Only Passes That Changed Something');
});

test('a log opens from disk, and an op is traced to its pass', async ({ code, host }) => {
  // Over the 50 MB that VS Code hands to extensions.
  fs.writeFileSync(`${host.workspace}/build.log`, log + 'other output\n'.repeat(5_000_000));
  await code.openFile('arithmetic.mlir');
  await code.runInExplorer('build.log', 'Open as Pass Log');
  await expect(code.sideBar).toContainText('build.log');

  await code.clickPass('convert-func-to-llvm');
  await code.changed.getByText('llvm.mul').click();
  await code.run('MLIR: Which Pass Introduced This?');
  await expect(code.notifications).toContainText('introduced by convert-arith-to-llvm');
  await expect(code.activeTab).toContainText('convert-arith-to-llvm (dump 5)');
});

test('a tab names its log, and Next stays within it', async ({ code, host }) => {
  fs.writeFileSync(`${host.workspace}/other.mlir`, otherLog);
  await code.openFile('passes.mlir');
  await code.showView('Passes');
  await expect(code.sideBar).toContainText('passes.mlir');
  await code.clickPass('#1');
  await expect(code.activeTab).toContainText('(dump 1) · passes.mlir');
  await code.keepTab();
  await code.openFile('other.mlir');
  await code.showView('Passes');
  await expect(code.passes.filter({ hasText: '#2' })).toContainText('merge');

  await code.showTab('(dump 1)');
  await code.run('MLIR Passes: Next Pass');
  await expect(code.activeTab).toContainText('cse (dump 2) · passes.mlir');
  await expect(code.passes.filter({ hasText: '#2' })).toHaveAttribute('aria-selected', 'true');
  await expect(code.changed).toContainText('arith.muli');
  await expect(code.passes.filter({ hasText: '#2' })).toContainText('cse');
});

test("the log's passes come back after LLVM's", async ({ code }) => {
  await code.openFile('passes.mlir');
  await code.page.keyboard.press('Control+End');
  await code.source.text.getByText('llvm.mul').last().click();
  await code.run("MLIR: Show LLVM's Passes");
  await expect(code.sideBar).toContainText('LLVM -O2 on @scale');
  await code.run("MLIR Passes: Back to the Log's Passes");
  await expect(code.passes.first()).toContainText('symbol-dce');

  await code.run("MLIR: Show LLVM's Passes");
  await expect(code.sideBar).toContainText('LLVM -O2 on @scale');
  await code.clickPass('#');
  await expect(code.activeTab).toContainText('LLVM -O2 on @scale');
  await code.showTab('passes.mlir');
  await expect(code.passes.first()).toContainText('symbol-dce');
});

test('a finding in a log from disk goes to its line', async ({ code, host }) => {
  fs.writeFileSync(`${host.workspace}/closed.log`, log);
  await code.openFile('arithmetic.mlir');
  await code.runInExplorer('closed.log', 'Open as Pass Log');
  await code.clickPass('despite');
  await expect(code.activeTab).toContainText('closed.log');
  await expect(code.statusBar).toContainText(`Ln ${findingLine},`);
  await code.run('MLIR: Which Pass Introduced This?');
  await expect(code.activeTab).toContainText('canonicalize (dump 4) · closed.log');
});

test('a finding in a folder of dumps goes to its file', async ({ code, host }) => {
  fs.mkdirSync(`${host.workspace}/dumps`);
  for (const [index, dump] of log.split(/^(?=\/\/ -----)/m).entries())
    fs.writeFileSync(`${host.workspace}/dumps/${index}_pass.mlir`, dump);
  await code.openFile('arithmetic.mlir');
  await code.runInExplorer('dumps', 'Open as Pass Log');
  // Until then the view has the last test's log, with the same finding in another place.
  await expect(code.sideBar).toContainText(/Passes\s*dumps/);
  await code.clickPass('despite');
  await expect(code.activeTab).toContainText('3_pass.mlir');
  await expect(code.statusBar).toContainText('Ln 10,');
  await expect(code.passes.last()).toContainText('convert-func-to-llvm');
});

test('a saved log is offered the view, whatever its size', async ({ code, host }, info) => {
  const files = {
    'ci.txt': log.replace(/^/gm, '[rank0]: '),
    'ci.log.gz': gzipSync(log),
    'huge.log': log + 'other output\n'.repeat(5_000_000),
  };
  fs.writeFileSync(`${host.workspace}/notes.txt`, 'Look for IR Dump in the log.\n');
  await code.openFile('notes.txt');
  for (const [name, content] of Object.entries(files)) {
    fs.writeFileSync(`${host.workspace}/${name}`, content);
    await code.clickFile(name);
    const offer = code.notifications.filter({ hasText: `${name} is a pass log` });
    await expect(offer).toBeVisible();
    await expect(code.notifications.filter({ hasText: 'notes.txt' })).toHaveCount(0);
    await code.page.screenshot({ path: info.outputPath(`${name}.png`) });
    await offer.getByRole('button', { name: 'Show Passes' }).click();
    await expect(code.sideBar).toContainText(name);
    await expect(code.passes.filter({ hasText: '#2' })).toContainText('cse');
  }
  // The log's tab already has this button, and gets a new one when the finding opens it again.
  const openAnyway = code.page.getByRole('button', { name: 'Open Anyway' });
  const earlier = await openAnyway.elementHandle();
  await code.clickPass('despite');
  await earlier.waitForElementState('hidden');
  await openAnyway.click();
  await expect(code.statusBar).toContainText(`Ln ${findingLine},`);
});

test('the view follows a log on disk, and a tab keeps its text', async ({ code, host }) => {
  const path = `${host.workspace}/live.log`;
  const cut = log.indexOf('// -----// IR Dump After Canonicalizer');
  fs.writeFileSync(path, log.slice(0, cut));
  await code.openFile('arithmetic.mlir');
  await code.runInExplorer('live.log', 'Open as Pass Log');
  await expect(code.passes).toHaveCount(2);
  fs.appendFileSync(path, log.slice(cut));
  await expect(code.passes.last()).toContainText('convert-func-to-llvm');
  await code.clickPass('#2');
  await expect(code.changed).toContainText('arith.muli');
  await code.keepTab();

  fs.writeFileSync(path, otherLog);
  await code.clickPass('merge');
  await expect(code.activeTab).toContainText('merge (dump 2)');
  await expect(code.changed).toContainText('arith.subi');
  await code.showTab('cse (dump 2)');
  await code.changed.getByText('arith.muli').click();
  await code.run('MLIR: Which Pass Introduced This?');
  await expect(code.notifications).toContainText('live.log has changed since');
});

test('the view says that a log is cut short, emptied or gone', async ({ code, host }, info) => {
  const path = `${host.workspace}/crash.log`;
  fs.writeFileSync(path, log.slice(0, log.lastIndexOf('llvm.mul')));
  await code.openFile('arithmetic.mlir');
  await code.runInExplorer('crash.log', 'Open as Pass Log');
  await expect(code.passes.last()).toContainText('cut short');
  for (const spoil of [() => fs.writeFileSync(path, ''), () => fs.rmSync(path)]) {
    spoil();
    await expect(code.sideBar).toContainText(/crash\.log \(.*(not a pass log|No such file)/);
    await expect(code.passes).toHaveCount(0);
    await code.page.screenshot({ path: info.outputPath('gone.png') });
    fs.writeFileSync(path, otherLog);
    await expect(code.passes.filter({ hasText: '#2' })).toContainText('merge');
  }
});

test('bytecode is compared as its text', async ({ code, host }) => {
  const text = fs.readFileSync(`${host.workspace}/arithmetic.mlir`, 'utf8');
  const tools = execFileSync('sh', ['-c', 'llvm-config-22 --bindir || llvm-config --bindir']);
  execFileSync(
    `${tools.toString().trim()}/mlir-opt`,
    ['--emit-bytecode', '-o', `${host.workspace}/saved.mlirbc`],
    {
      input: `${text}llvm.func @added()\n`,
    },
  );
  await code.openFile('arithmetic.mlir');
  await code.run('MLIR: Compare with...');
  await code.pick('saved.mlirbc');
  await expect(code.activeTab).toContainText('arithmetic.mlir ↔ saved.mlirbc');
  await expect(code.changed).toContainText('@added');
});

test('a log is followed after its tab has closed', async ({ code, host }) => {
  fs.writeFileSync(`${host.workspace}/closed.mlir`, log);
  await code.openFile('closed.mlir');
  await code.notifications.getByRole('button', { name: 'Show Passes' }).click();
  await expect(code.sideBar).toContainText('closed.mlir');
  await code.run('View: Close Editor');
  fs.writeFileSync(`${host.workspace}/closed.mlir`, otherLog);
  await expect(code.passes.filter({ hasText: '#2' })).toContainText('merge');
});

test('a log that was never saved has its passes too', async ({ code }) => {
  await code.openNewFile('');
  await code.page.evaluate((text) => navigator.clipboard.writeText(text), otherLog);
  await code.page.keyboard.press('Control+V');
  await code.notifications.getByRole('button', { name: 'Show Passes' }).click();
  await expect(code.sideBar).toContainText('Untitled');
  await expect(code.passes.filter({ hasText: '#2' })).toContainText('merge');
});

test('two modules are compared, with what changed in their code', async ({ code, host }, info) => {
  const moduleOf = (value: string, op: string) =>
    `module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  llvm.func @f(%a: i32, %b: i32) -> i32 {
    ${value} = llvm.${op} %a, %b : i32
    llvm.return ${value} : i32
  }
}
`;
  fs.writeFileSync(`${host.workspace}/old.mlir`, moduleOf('%x', 'add'));
  fs.writeFileSync(`${host.workspace}/renamed.mlir`, moduleOf('%y', 'add'));
  fs.writeFileSync(`${host.workspace}/new.mlir`, moduleOf('%y', 'sdiv'));
  await code.openFile('old.mlir');
  await code.run('MLIR: Compare with...');
  await code.pick('renamed.mlir');
  await expect(code.notifications).toContainText('There is no difference');
  await code.run('MLIR: Compare with...');
  await code.pick('new.mlir');
  await expect(code.activeTab).toContainText('old.mlir ↔ new.mlir');
  await expect(code.changed).toContainText('llvm.sdiv');
  await expect(code.output).toContainText('@f');
  await code.page.screenshot({ path: info.outputPath('modules.png') });
  await code.run('View: Toggle Panel Visibility');
});

test('two logs are compared at the pass where they part', async ({ code, host }, info) => {
  fs.writeFileSync(`${host.workspace}/good.log`, log);
  fs.writeFileSync(`${host.workspace}/bad.log`, log.replaceAll('llvm.mul', 'llvm.sub'));
  await code.openFile('arithmetic.mlir');
  await code.runInExplorer('good.log', 'Compare with...');
  await code.pick('bad.log');
  await expect(code.activeTab).toContainText(/convert-arith-to-llvm.*good.log ↔ bad.log/);
  await expect(code.changed).toContainText('llvm.sub');
  await code.page.screenshot({ path: info.outputPath('logs.png') });
});

test('a project file sets the target, and the status bar says so', async ({ code, host }) => {
  await code.openFile('arithmetic.mlir');
  await expect(code.statusBar).toContainText('No target');
  fs.writeFileSync(`${host.workspace}/.mlir-llvm-lsp.yaml`, 'target: {triple: riscv64}\n');
  await expect(code.statusBar).toContainText('riscv64 (project)');
  fs.rmSync(`${host.workspace}/.mlir-llvm-lsp.yaml`);
  await expect(code.statusBar).toContainText('No target');
});
