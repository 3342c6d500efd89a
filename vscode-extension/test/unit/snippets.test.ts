import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import snippets from '../../snippets/mlir.json';
import versioned from '../../snippets/versioned.json';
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

const cases = [22, 24].flatMap((version) => [
  ...Object.values(snippets).map(({ prefix, body }) => ({ prefix, body, version })),
  ...versioned.map(({ prefix, spellings }) => ({
    prefix,
    body: spellings
      .filter(({ since }) => since <= version)
      .map(({ body }) => body)
      .slice(-1),
    version,
  })),
]);

test.each(cases)(
  '$prefix expands to MLIR $version with no findings',
  { timeout: 60_000 },
  ({ prefix, body, version }) => {
    const input = inContext(prefix, expand(body));
    const check = spawnSync(serverExecutable, ['check', `--mlir-version=${version}`, '-'], {
      input,
      encoding: 'utf8',
    });
    expect(check).toMatchObject({ status: 0, stdout: '' });
  },
);
