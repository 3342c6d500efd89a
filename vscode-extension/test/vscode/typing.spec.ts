import fs from 'node:fs';
import type { CodeServer } from './codeServer';
import { expect, test } from './fixtures';
import type { Workbench } from './workbench';

const start = 'llvm.func @callee(%my-val: i32) {\n  \n  llvm.return\n}\n';

/** Opens a new file with the cursor at its ‸. Returns a check of the text that it holds. */
async function edit(code: Workbench, host: CodeServer, name: string, marked: string) {
  const path = `${host.workspace}/${name}`;
  fs.writeFileSync(path, marked.replace('‸', ''));
  await code.openFile(name);
  if (name.endsWith('.mlir')) await expect(code.statusBar).toContainText('No target');
  const lines = marked.slice(0, marked.indexOf('‸')).split('\n');
  await code.page.keyboard.press('Control+G');
  await code.answer(':', `:${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}`);
  const unsaved = code.activeTab.and(code.page.locator('.dirty'));
  return (expected: string) =>
    expect(async () => {
      // A save that is still under way when the test ends would fail, and tell the next test.
      if (await unsaved.count()) await code.page.keyboard.press('Control+S');
      await expect(unsaved).toHaveCount(0, { timeout: 5_000 });
      expect(fs.readFileSync(path, 'utf8')).toBe(expected);
    }).toPass({ timeout: 20_000 });
}

test('a file that is typed key by key comes out the same', async ({ code, host }) => {
  const { keyboard } = code.page;
  let seed = Number(process.env.SEED ?? 1);
  const oneIn = (n: number) => (seed = (seed * 48271) % 0x7fffffff) % n === 0;
  let entersWithList = 0;
  for (const source of ['workspace/loops.mlir', 'inputs/near-misses.mlir']) {
    const text = fs.readFileSync(`${__dirname}/${source}`, 'utf8');
    const holds = await edit(code, host, `copy-${source.replace('/', '-')}`, '‸');
    for (const [n, line] of text.trimEnd().split('\n').entries()) {
      // The editor indents, and has already put a region's `}` on the next line.
      if (line.trim() === '}') {
        for (const key of ['Escape', 'ArrowDown', 'End']) await keyboard.press(key);
        continue;
      }
      if (n > 0) await keyboard.press('Enter');
      for (const key of line.trim()) {
        await keyboard.type(key);
        if (oneIn(25)) await code.page.waitForTimeout(100);
      }
      if (/\w$/.test(line)) {
        await code.suggestions.waitFor({ timeout: 500 }).catch(() => undefined);
        entersWithList += await code.suggestions.count();
      }
    }
    await keyboard.press('Enter');
    await code.run('Format Document');
    await holds(text);
  }
  expect(entersWithList).toBeGreaterThan(0);
});

test('Enter takes only a suggestion that was chosen', async ({ code, host }) => {
  const { keyboard } = code.page;
  const text = (ops: string) =>
    `llvm.func @f(%a: i32) {\n  llvm.br ^for.exit\n^for.exit:\n  ${ops}\n}\n`;
  const holds = await edit(code, host, 'enter.mlir', text('‸'));
  for (const [line, offered, keys] of [
    ['%t = llvm.trunc %a : i32 to i4', 'i64', ['Enter']],
    ['llvm.br ^exit', '^for.exit', ['Enter']],
    ['llvm.br ^exit', '^for.exit', ['ArrowDown', 'Enter']],
  ] as const) {
    await code.typeFor(offered, line);
    for (const key of keys) await keyboard.press(key);
  }
  await holds(text('%t = llvm.trunc %a : i32 to i4\n  llvm.br ^exit\n  llvm.br ^for.exit'));
});

test('a suggestion keeps the word after the cursor', async ({ code, host }) => {
  const text = (typed: string) => `llvm.func @f() {\n  ${typed}llvm.return\n}\n`;
  const holds = await edit(code, host, 'before.mlir', text('‸'));
  await code.typeFor('llvm.store', 'llvm.sto');
  await code.page.keyboard.press('Tab');
  await holds(text('llvm.store'));
});

test('Tab expands `func`, and then goes from stop to stop', async ({ code, host }) => {
  const { keyboard } = code.page;
  const holds = await edit(code, host, 'stops.mlir', `${start}‸\n`);
  await code.typeFor('func', 'func');
  await keyboard.press('Tab');
  await code.type('g');
  await keyboard.press('Tab');
  await code.typeFor('i64', '%a: i4');
  await keyboard.press('Tab');
  await keyboard.press('Tab');
  await code.type('i4');
  await holds(`${start}llvm.func @g(%a: i4) -> i4 {\n  \n  llvm.return %a : i4\n}\n`);
});

test('a doubled brace is the one error, and Format names it', async ({ code, host }) => {
  const text = fs.readFileSync(`${__dirname}/../../../test/Inputs/stray-brace.mlir`, 'utf8');
  await edit(code, host, 'doubled.mlir', text.replace('}}', '}‸'));
  await code.type('}');
  await expect(code.source.errors).toHaveCount(1);
  await code.run('Format Document');
  await expect(code.notifications).toContainText("line 8 has a '}' that closes nothing");
});

test('a bracket in a comment is not closed', async ({ code, host }) => {
  const holds = await edit(code, host, 'comment.mlir', 'llvm.func @f()\n‸');
  // Until the grammar has loaded, a line is one token and the editor knows of no comment.
  await expect(code.source.text.getByText('@f', { exact: true })).toBeVisible();
  await code.type('// A "quote" (and\n');
  await holds('llvm.func @f()\n// A "quote" (and\n');
});

test('Ctrl+. right after typing offers the fix', async ({ code, host }) => {
  await edit(code, host, 'hurry.mlir', 'llvm.func @f(%a: i32) {\n  ‸\n  llvm.return\n}\n');
  await code.type('%b = llvm.addd %a, %a : i32');
  for (const key of ['Home', 'Control+ArrowRight', 'Control+ArrowRight', 'Control+ArrowRight'])
    await code.page.keyboard.press(key);
  await code.acceptFirstQuickFix();
  await expect(code.source.text).toContainText(/llvm\.add\s%a/);
});

for (const [name, before, after] of [
  ['element.mlir', 'llvm.func @f(vector<4x!‸llvm.ptr>)', 'llvm.func @f(vector<4x!new>)'],
  ['name.ll', 'declare void @f(ptr %my.‸old-val)', 'declare void @f(ptr new)'],
] as const)
  test(`a word of ${name} is selected whole`, async ({ code, host }) => {
    const holds = await edit(code, host, name, before);
    await code.page.keyboard.press('Control+D');
    await code.type('new');
    await holds(after);
  });

test('Enter after a complete word makes a new line', async ({ code, host }) => {
  const { keyboard } = code.page;
  fs.writeFileSync(`${host.workspace}/typed.mlir`, start);
  await code.openFile('typed.mlir');
  await expect(code.statusBar).toContainText('No target');
  await keyboard.press('ArrowDown');
  await keyboard.press('End');
  await code.typeFor('ptr', '%a = llvm.mlir.zero : !llvm.ptr');
  await keyboard.press('Enter');
  await expect(code.statusBar).toContainText('Ln 3');

  await code.typeFor('masked-load', '%v = masked-lo');
  await keyboard.press('Tab');
  await expect(code.source.text).toContainText(/%v\s=\sllvm\.intr\.masked\.load/);
});

test('a name is one word, and a snippet does not repeat its keyword', async ({ code, host }) => {
  const { keyboard } = code.page;
  fs.writeFileSync(`${host.workspace}/words.mlir`, `${start}llvm.func @g()`);
  await code.openFile('words.mlir');
  await code.source.retype('%my-val', '%x');
  await expect(code.source.text).toContainText('(%x:');

  await keyboard.press('Control+End');
  await code.typeFor('target-features', ' attributes {target-f');
  await keyboard.press('Tab');
  await expect(code.source.text).toContainText(/@g\(\)\sattributes\s\{target_features.*>\}$/);
  await expect(code.source.errors).toHaveCount(0);
});

test('symbol search finds a demangled name, and a name with its @', async ({ code, host }) => {
  fs.writeFileSync(`${host.workspace}/mangled.mlir`, 'llvm.func @_ZN8TestInfo3RunEv()\n');
  await code.openFile('mangled.mlir');
  await expect(code.statusBar).toContainText('No target');
  for (const query of ['TestInfo::Run', '@_ZN8Test']) {
    await code.page.keyboard.press('F1');
    await code.quickInput.locator('input[type=text]').fill(`#${query}`);
    await expect(code.quickInput.locator('.label-name').first()).toContainText(query);
    await code.page.keyboard.press('Escape');
  }
});

test('blocks fold at the end of a large file', async ({ code, host }) => {
  const body = '() {\n  llvm.br ^next\n^next:\n  llvm.return\n}\n';
  const text = Array.from({ length: 5100 }, (_, n) => `llvm.func @f${n}${body}`).join('');
  fs.writeFileSync(`${host.workspace}/many.mlir`, text.replace(/return\n}\n$/, 'unreachable\n}'));
  await code.openFile('many.mlir');
  await expect(code.statusBar).toContainText('No target');
  await code.page.keyboard.press('Control+End');
  await expect(async () => {
    await code.run('Unfold All');
    await code.source.click('llvm.unreachable');
    await code.page.keyboard.press('Control+Shift+BracketLeft');
    await expect(code.source.text).toContainText(/\^next:\s*\}$/, { timeout: 2000 });
  }).toPass();
});
