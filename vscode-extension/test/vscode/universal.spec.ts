// The package without a server, in a VS Code of its own that does not trust the workspace.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from '@playwright/test';
import { serverExecutable, universalPackage } from '../paths';
import { CodeServer } from './codeServer';
import { Workbench } from './workbench';

let host: CodeServer;
test.beforeEach(() => {
  host = new CodeServer();
});
test.afterEach(() => host.stop());

/** Upstream's extension as far as ours can see it: its identity and its setting. */
function installUpstreamStandIn(): void {
  const cwd = `${host.root}/upstream`;
  const manifest = {
    publisher: 'llvm-vs-code-extensions',
    name: 'vscode-mlir',
    version: '0.0.1',
    engines: { vscode: '*' },
    contributes: { configuration: { properties: { 'mlir.server_path': { type: 'string' } } } },
  };
  fs.mkdirSync(cwd);
  fs.writeFileSync(`${cwd}/package.json`, JSON.stringify(manifest));
  const options = [
    '--no-dependencies',
    '--allow-missing-repository',
    '--skip-license',
    '--out=it.vsix',
  ];
  execFileSync('vsce', ['package', ...options], { cwd, stdio: 'pipe' });
  host.install(`${cwd}/it.vsix`);
}

test('the user chooses the server, and an untrusted workspace cannot', async ({ browser }) => {
  host.install(universalPackage);
  installUpstreamStandIn();
  host.setWorkspaceSettings({ 'mlirLlvm.server.path': serverExecutable });
  const code = await Workbench.open(browser, await host.start());
  await code.openFile('mistake.mlir');

  await expect(code.notifications).toContainText(
    /Cannot find .* Tried the bundled server .*; PATH/,
  );
  await expect(code.statusBar).toContainText('MLIR server stopped');
  expect(host.languageServers()).toEqual([]);

  fs.symlinkSync(serverExecutable, `${host.root}/mlir-llvm-lsp`);
  host.setMachineSettings({
    'mlirLlvm.server.path': '~/mlir-llvm-lsp',
    'mlir.server_path': 'mlir-lsp-server',
  });
  await expect(code.statusBar).toContainText('No target');
  await expect(code.source.errors).toHaveCount(1);
  await expect(code.notifications.filter({ hasText: 'also runs a language server' })).toHaveCount(
    1,
  );
  await code.page.close();
});
