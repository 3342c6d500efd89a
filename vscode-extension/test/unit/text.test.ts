import { expect, test } from 'vitest';
import { literal } from '../../src/text';

test.each(['[run](command:workbench.action.quit)', '$(bug)'])(
  '%s reads the same but is no markup',
  (text) => {
    expect(literal(text)).not.toMatch(/[\]$]\(/);
    expect(literal(text).replaceAll('\u200b', '')).toBe(text);
  },
);

test('other text is left alone', () => {
  const text = '@f(%a) [2 x i8] "$0"';
  expect(literal(text)).toBe(text);
});
