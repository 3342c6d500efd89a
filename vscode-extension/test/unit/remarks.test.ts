import { expect, test } from 'vitest';
import type { Remark } from '../../src/protocol';
import { hintsOf } from '../../src/remarks';

function remark(line: number, kind: Remark['kind'], message: string): Remark {
  const place = { line, character: 0 };
  return { range: { start: place, end: place }, kind, pass: 'p', message, source: [] };
}

test('a line has one hint, with the worst news first', () => {
  const reason = 'loop not vectorized: cannot prove it is safe to reorder';
  const remarks = [
    remark(3, 'passed', 'unrolled'),
    remark(3, 'missed', reason),
    remark(5, 'passed', 'inlined: cheap'),
  ];
  expect(hintsOf(remarks)).toEqual([
    {
      line: 3,
      label: '✗ not vectorized (+1)',
      paragraphs: [`✗ p: ${reason}`, '✓ p: unrolled'],
    },
    { line: 5, label: '✓ inlined: cheap', paragraphs: ['✓ p: inlined: cheap'] },
  ]);
});

test('a label fits in what VS Code shows, and keeps its count', () => {
  for (const word of ['x', 'word ', 'a: ']) {
    for (let count = 1; count < 60; ++count) {
      const one = remark(0, 'missed', word.repeat(count));
      const [hint] = hintsOf([one, one]);
      expect(hint?.label).toMatch(/^✗ [xwa].{0,32} \(\+1\)$/);
    }
  }
});
