import fs from 'node:fs';
import path from 'node:path';
import { serverExecutable } from '../paths';
import { expect, test } from './fixtures';

test('the bundled server runs with no shared library, and has its notices', async ({
  code,
  host,
}) => {
  await code.preview('arithmetic.mlir');
  const [server = NaN] = host.languageServers();
  const loaded = fs.readFileSync(`/proc/${server}/maps`, 'utf8');
  expect(loaded).toMatch(/\/extensions\/.*\/server\/mlir-llvm-lsp/);
  expect(loaded).not.toMatch(/\.so\b/);
  const folder = path.dirname(fs.readlinkSync(`/proc/${server}/exe`));
  expect(fs.readFileSync(`${folder}/THIRD-PARTY-NOTICES.txt`, 'utf8')).toContain('LLVM Exceptions');
  expect(fs.readFileSync(`${folder}/../dist/THIRD-PARTY-NOTICES.txt`, 'utf8')).toMatch(
    /dagre[^]*vscode-languageclient/,
  );
});

test('a killed server comes back, and so does a restarted one', async ({ code, host }) => {
  await code.preview('arithmetic.mlir');
  const [killed = NaN] = host.languageServers();
  process.kill(killed, 'SIGKILL');
  await code.source.retype('llvm.mul', 'llvm.xor');
  await expect(code.pane.text).toContainText('xor i64');

  const [restarted = NaN] = host.languageServers();
  await code.run('MLIR: Restart Server');
  await expect.poll(() => host.languageServers()).not.toContain(restarted);
  await code.source.retype('llvm.xor', 'llvm.sdiv');
  await expect(code.pane.text).toContainText('sdiv i64');
  expect(host.languageServers()).toHaveLength(1);
});

test('slow work shows progress and can be cancelled', async ({ code, host }) => {
  await code.preview('arithmetic.mlir');
  const [server = NaN] = host.languageServers();
  // A paused server is slow on every machine, however fast.
  process.kill(server, 'SIGSTOP');
  await code.pane.clickTitleButton('Choose Optimization Level');
  await code.pick('-O3');
  await expect(code.notifications).toContainText('Translating arithmetic.mlir');
  await code.notifications.getByRole('button', { name: 'Cancel' }).click();
  await expect(code.pane.lenses).toContainText('Stale: Canceled');

  process.kill(server, 'SIGCONT');
  await code.pane.lensLinks('Click to try again').click();
  await expect(code.pane.lenses).toContainText('-O3');
  await code.source.retype('llvm.mul', 'llvm.udiv');
  await expect(code.pane.text).toContainText('ret i64 1');
});

test('a trusted workspace chooses the server without a reload', async ({ code, host }) => {
  const executables = () =>
    host.languageServers().map((id) => fs.readFileSync(`/proc/${id}/cmdline`, 'utf8'));
  await code.openFile('arithmetic.mlir');
  fs.symlinkSync(serverExecutable, `${host.workspace}/mlir-llvm-lsp`);
  host.setWorkspaceSettings({ 'mlirLlvm.server.path': '${workspaceFolder}/mlir-llvm-lsp' });
  await expect(() =>
    expect(executables()).toEqual([expect.stringContaining(host.workspace)]),
  ).toPass();

  host.setWorkspaceSettings({ 'mlirLlvm.server.path': '/no/such/server' });
  await expect(code.notifications).toContainText(
    /no executable at \/no\/such\/server.* Using .* instead/,
  );
  await expect(() =>
    expect(executables()).toEqual([expect.stringContaining('/extensions/')]),
  ).toPass();
});

test('a server.path that is another program, or never answers, is named', async ({
  code,
  host,
}) => {
  await code.openFile('mistake.mlir');
  host.setWorkspaceSettings({});
  const silent = `${host.workspace}/silent`;
  fs.writeFileSync(silent, '#!/bin/sh\nsleep 100\n', { mode: 0o755 });
  host.setMachineSettings({ 'mlirLlvm.server.path': silent });
  await expect.poll(() => host.languageServers()).toEqual([]);
  await code.run('MLIR: Restart Server');
  await expect(code.notifications).toHaveText([/mlirLlvm.server.path .*silent did not answer/]);
  await code.run('Notifications: Clear All Notifications');

  host.setMachineSettings({ 'mlirLlvm.server.path': '/bin/true' });
  await expect(code.notifications).toHaveText([/server.path \(\/bin\/true is another program/]);
  await code.notifications.getByRole('button', { name: 'Open Settings' }).click();
  await expect(code.page.locator('.settings-editor .setting-item input')).toHaveValue('/bin/true');
  host.setMachineSettings({});
  await code.page.keyboard.press('Escape');
});
