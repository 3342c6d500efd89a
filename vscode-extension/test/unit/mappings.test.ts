import { expect, test } from 'vitest';
import {
  atSourcePosition,
  atTargetLine,
  inSelection,
  targetLines,
} from '../../src/preview/mappings';

function range(line: number, character: number, endLine: number, endCharacter: number) {
  return { start: { line, character }, end: { line: endLine, character: endCharacter } };
}

const header = { source: range(0, 0, 0, 20), target: range(3, 0, 4, 0) };
const firstOnLine = { source: range(1, 2, 1, 10), target: range(4, 0, 6, 0) };
const secondOnLine = { source: range(1, 12, 1, 30), target: range(6, 0, 6, 25) };
const firstAgain = { source: firstOnLine.source, target: range(9, 0, 10, 0) };
const outer = { source: range(2, 2, 5, 3), target: range(7, 0, 8, 0) };
const inner = { source: range(3, 4, 3, 18), target: range(8, 0, 9, 0) };
const mappings = [firstAgain, header, firstOnLine, secondOnLine, outer, inner];

test('an op has all its mappings, in the order of the output', () => {
  expect(atSourcePosition(mappings, { line: 1, character: 5 })).toEqual([firstOnLine, firstAgain]);
});

test('the column tells two ops on one line apart', () => {
  expect(atSourcePosition(mappings, { line: 1, character: 30 })).toEqual([secondOnLine]);
});

test('the innermost op wins', () => {
  expect(atSourcePosition(mappings, { line: 3, character: 6 })).toEqual([inner]);
  expect(atSourcePosition(mappings, { line: 4, character: 0 })).toEqual([outer]);
});

test('the rest of a line counts as its op, and other lines have none', () => {
  expect(atSourcePosition(mappings, { line: 0, character: 40 })).toEqual([header]);
  expect(atSourcePosition(mappings, { line: 6, character: 0 })).toEqual([]);
});

test('a line of output leads to its op and to the other lines of that op', () => {
  expect(atTargetLine(mappings, 9)).toEqual([firstOnLine, firstAgain]);
  expect(atTargetLine(mappings, 6)).toEqual([secondOnLine]);
  expect(atTargetLine(mappings, 10)).toEqual([]);
});

test('a selection of whole lines takes their ops and not the next', () => {
  expect(targetLines(inSelection(mappings, range(0, 0, 2, 0)))).toEqual([3, 4, 5, 6, 9]);
});
