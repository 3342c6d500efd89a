import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import snippets from '../../snippets/mlir.json';
import { serverExecutable } from '../paths';

const parameters =
  '%p: !llvm.ptr, %pointers: vector<8x!llvm.ptr>, %mask: vector<8xi1>, %value: vector<8xf32>, %passthru: vector<8xf32>';

/** The text that accepting every placeholder leaves, on a line that holds nothing else. */
function expand(body: string | string[]): string {
  return [body]
    .flat()
    .join('\n')
    .replace(/\$\{TM_CURRENT_LINE\/.*?\$\{1:\+(.*?)\}\/\}/g, '$1')
    .replaceAll('\\}', '}')
    .replace(/\$\{\d+:([^}]*)\}/g, '$1')
    .replace(/(?<!\\)\$0/g, '')
    .replaceAll('\\$', '$');
}

function inContext(prefix: string, text: string): string {
  if (prefix === 'module-target') return text;
  let item = `llvm.func @f(${parameters}) {\n${text}\nllvm.return\n}`;
  if (prefix === 'func' || prefix === 'global') item = text;
  if (prefix === 'target-features') item = `llvm.func @f() ${text} {\nllvm.return\n}`;
  return `module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {\n${item}\n}`;
}

test.each(Object.values(snippets))(
  '$prefix expands to MLIR with no findings',
  { timeout: 60_000 },
  ({ prefix, body }) => {
    const input = inContext(prefix, expand(body));
    const check = spawnSync(serverExecutable, ['check', '-'], { input, encoding: 'utf8' });
    expect(check).toMatchObject({ status: 0, stdout: '' });
  },
);
