import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { createProjectFile, findProjectFile, template } from '../../src/projectFile';
import { serverExecutable } from '../paths';

let root: string;
beforeEach(() => {
  root = fs.mkdtempSync(`${os.tmpdir()}/project-`);
});
afterEach(() => fs.rmSync(root, { recursive: true }));

test('the nearest file applies', () => {
  fs.mkdirSync(`${root}/a/b`, { recursive: true });
  const outer = createProjectFile(root);
  expect(findProjectFile(`${root}/a/b`)).toBe(outer);
  const inner = createProjectFile(`${root}/a`);
  expect(findProjectFile(`${root}/a/b`)).toBe(inner);
  expect(findProjectFile(root)).toBe(outer);
});

test('nothing is overwritten, or written through a link', () => {
  const file = createProjectFile(root);
  fs.writeFileSync(file, 'mine');
  expect(() => createProjectFile(root)).toThrow('already exists');
  expect(fs.readFileSync(file, 'utf8')).toBe('mine');

  fs.rmSync(file);
  fs.symlinkSync(`${root}/elsewhere`, file);
  expect(() => createProjectFile(root)).toThrow('already exists');
  expect(fs.existsSync(`${root}/elsewhere`)).toBe(false);
});

test('the server accepts the template, and every setting that it suggests', () => {
  const file = createProjectFile(root);
  fs.writeFileSync(`${root}/empty.mlir`, 'module {}\n');
  const run = (...args: string[]) =>
    spawnSync(serverExecutable, [...args, `${root}/empty.mlir`], { encoding: 'utf8' });
  expect(run('translate')).toMatchObject({ status: 0, stderr: '' });
  expect(run('translate', '--emit=asm').stderr).toMatch(/target/);

  fs.writeFileSync(file, template.replace(/^# /gm, ''));
  expect(run('translate', '--emit=asm').status).toBe(0);
}, 60_000);
