import { expect, test } from 'vitest';
import { fittingOptions, readThread, sizeText } from '../../src/run/launch';

const launch = { grid: [3, 1, 1], block: [8, 4, 1], sharedBytes: 0, warpSize: 32 };

test.each([
  ['5', [5], [0]],
  [' 7 , 3 ', [7, 3], [0]],
  ['5 of 2', [5], [2]],
  ['(5, 1) of block (2, 0)', [5, 1], [2, 0]],
])('%s is a thread', (text, watchedThread, watchedBlock) => {
  expect(readThread(text, launch)).toEqual({ watchedThread, watchedBlock });
});

test.each([
  ['', 'Give a thread'],
  ['-1', 'Give a thread'],
  ['1,2,0,0', 'Give a thread'],
  ['1 of', 'Give a thread'],
  ['1 of 1 of 1', 'Give a thread'],
  ['8', 'A block has the size 8,4,'],
  ['0,0,1', 'A block has the size 8,4,'],
  ['0 of block 3', 'The grid has the size 3,'],
])('"%s" is no thread of the launch', (text, reason) => {
  expect(readThread(text, launch)).toContain(reason);
});

test('a size keeps the dimensions that matter', () => {
  const sizes = [
    [1, 1, 1],
    [2, 11, 1],
    [1, 1, 2],
  ];
  expect(sizes.map(sizeText)).toEqual(['1', '2,11', '1,1,2']);
});

test('a function that is not a kernel any more loses its grid', () => {
  const options = { grid: [2], watchedThread: [3] };
  expect(fittingOptions(options, launch)).toEqual(options);
  expect(fittingOptions(options, null)).toEqual({ watchedThread: [3] });
});
