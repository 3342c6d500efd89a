import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { greet } from '../../src/server/greet';
import { locateServer, type Surroundings } from '../../src/server/locate';
import { serverExecutable } from '../paths';

let root: string;
beforeEach(() => {
  root = mkdtempSync(path.join(os.tmpdir(), 'locate $& '));
});
afterEach(() => rmSync(root, { recursive: true }));

function install(folder: string, mode = 0o755): string {
  const file = path.join(root, folder, 'mlir-llvm-lsp');
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, '', { mode });
  return file;
}

function locate(overrides: Partial<Surroundings> = {}) {
  return locateServer({
    configured: '',
    extensionFolder: `${root}/extension`,
    workspaceFolder: `${root}/workspace`,
    workspaceIsTrusted: true,
    home: `${root}/home`,
    env: { PATH: `${root}/bin`, TOOLS: `${root}/tools` },
    faultOf: () => Promise.resolve(undefined),
    ...overrides,
  });
}

test('the setting wins over the bundled server, which wins over PATH', async () => {
  const onPath = install('bin');
  expect((await locate()).executable).toBe(onPath);
  const bundled = install('extension/server');
  expect((await locate()).executable).toBe(bundled);
  const configured = install('mine');
  expect((await locate({ configured })).executable).toBe(configured);
});

test.each([
  ['~/mlir-llvm-lsp', 'home'],
  ['${env:TOOLS}/mlir-llvm-lsp', 'tools'],
  ['${workspaceFolder}/build/mlir-llvm-lsp', 'workspace/build'],
  ['build/mlir-llvm-lsp', 'workspace/build'],
  ['mlir-llvm-lsp', 'bin'],
])('%s is found in %s', async (configured, folder) => {
  const executable = install(folder);
  expect(await locate({ configured })).toEqual({ executable, failures: [] });
});

test.each(['${workspaceFolder}/mlir-llvm-lsp', './mlir-llvm-lsp'])(
  '%s does not reach into an untrusted workspace',
  async (configured) => {
    install('workspace');
    const executable = install('extension/server');
    expect(await locate({ configured, workspaceIsTrusted: false })).toEqual({
      executable,
      failures: [expect.stringContaining('needs a trusted workspace')],
    });
  },
);

test('the bundled server gets its executable bit back', async () => {
  const bundled = install('extension/server', 0o644);
  expect((await locate()).executable).toBe(bundled);
  expect(statSync(bundled).mode & 0o111).toBe(0o111);
});

test('a failure lists every place that was tried', async () => {
  const notExecutable = install('home', 0o644);
  expect(await locate({ configured: '~/mlir-llvm-lsp' })).toEqual({
    failures: [
      expect.stringContaining(notExecutable),
      expect.stringContaining(`${root}/extension/server/mlir-llvm-lsp`),
      expect.stringContaining('PATH'),
    ],
  });
});

test.each([
  ['echo hello', /is another program/],
  ['exec yes', /is another program/],
  ['sleep 600', /did not answer/],
])('a setting that runs `%s` is passed over', async (command, reason) => {
  const configured = install('mine');
  writeFileSync(configured, `#!/bin/sh\n${command}\n`);
  const executable = install('extension/server');
  const signal = command.startsWith('sleep') ? AbortSignal.timeout(100) : undefined;
  const search = await locate({ configured, faultOf: (it) => greet(it, signal) });
  expect(search).toEqual({ executable, failures: [expect.stringMatching(reason)] });
  expect(search.failures[0]).toContain(`mlirLlvm.server.path (${configured}`);
});

test('the real server is known for what it is', async () => {
  expect(await greet(serverExecutable)).toBeUndefined();
}, 60_000);
