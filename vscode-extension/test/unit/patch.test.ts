import { expect, test } from 'vitest';
import { patched } from '../../src/preview/patch';

const line = (n: number) => ({ start: { line: n, character: 0 }, end: { line: n, character: 1 } });
const link = (source: number, target: number) => ({ source: line(source), target: line(target) });
const good = { version: 1, stale: false, notes: [] };

test('a patch replaces its lines, and moves what follows on both sides', () => {
  const held = { ...good, text: 'a\nb\nc\n', mappings: [link(0, 0), link(2, 1), link(5, 2)] };
  const patch = {
    source: { start: 2, removed: 2, added: 5 },
    target: { start: 1, removed: 1, added: 2 },
  };
  expect(patched(held, { ...good, text: 'x\ny\n', mappings: [link(3, 2)], patch })).toMatchObject({
    text: 'a\nx\ny\nc\n',
    mappings: [link(0, 0), link(3, 2), link(8, 3)],
  });
});
