import { expect, test, vi } from 'vitest';
import { Differences, digestOf } from '../../src/passes/differences';

vi.mock('vscode', () => ({}));

const opened = { title: 'cse (dump 2)', before: 'old', after: 'new' };

/** Returns what a tab that was named for `opened` shows, now that its file gives `current`. */
function textOfTab(current: typeof opened, path = '/after.mlir'): Promise<string> {
  const query = JSON.stringify({ subject: 2, side: 'after', digest: digestOf(opened) });
  const differences = new Differences('scheme', () => Promise.resolve(current));
  return differences.provideTextDocumentContent({ path, query });
}

test('a side is fetched again while its file is the same', async () => {
  expect(await textOfTab({ ...opened })).toBe('new');
});

test.each(['title', 'before', 'after'])(
  'another %s is not shown under the old name',
  async (key) => {
    const current = { ...opened, [key]: 'other' };
    expect(await textOfTab(current)).toMatch(/^\/\/ The file has changed/);
    expect(await textOfTab(current, '/after.ll')).toMatch(/^; The file has changed/);
  },
);
