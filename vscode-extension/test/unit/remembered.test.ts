import { expect, test } from 'vitest';
import { rememberedTexts } from '../../src/run/remembered';

const input = (name: string, type = 'i32') => ({ name, type, madeUp: '1' });
const last = [
  { ...input('%a'), text: '10' },
  { ...input('%b'), text: '20' },
];

test.each([
  ['nothing changes', [input('%a'), input('%b')], ['10', '20']],
  ['one is put first', [input('%new'), input('%a'), input('%b')], [undefined, '10', '20']],
  ['the first is removed', [input('%b')], ['20']],
  ['two are swapped', [input('%b'), input('%a')], ['20', '10']],
  ['one is renamed', [input('%x'), input('%b')], ['10', '20']],
  ['one gets another type', [input('%a', 'f32'), input('%b')], [undefined, '20']],
  ['they have no names', [input(''), input('')], ['10', '20']],
])('arguments stay with their parameters when %s', (_, inputs, texts) => {
  expect(rememberedTexts(inputs, last)).toEqual(texts);
});
