// The launch of a kernel, as the user types it.

import type { Coordinates, Launch, LaunchOptions } from './protocol';

/** Parses a text such as `4`, `4,2` or `(4, 2, 1)`. */
export function readCoordinates(text: string): Coordinates | undefined {
  const list = text.trim().replace(/^\((.*)\)$/, '$1');
  return /^\s*\d{1,9}\s*(,\s*\d{1,9}\s*){0,2}$/.test(list)
    ? list.split(',').map(Number)
    : undefined;
}

/** Leaves out the last dimensions that have only one place. */
export function sizeText(size: Coordinates): string {
  return size.join(',').replace(/(,1)+$/, '');
}

/**
 * Parses a text such as `5` or `5,1 of block 2`. A returned string says what is wrong with the
 * text.
 */
export function readThread(text: string, launch: Launch): LaunchOptions | string {
  const [thread = '', block = '0', ...rest] = text.split(/\bof\b(?:\s+block\b)?/);
  const [watchedThread, watchedBlock] = [thread, block].map(readCoordinates);
  if (!watchedThread || !watchedBlock || rest.length > 0)
    return 'Give a thread such as 5 or 5,1, and perhaps its block, as in: 5 of block 2';
  const isOutside = (place: Coordinates, size: Coordinates) =>
    place.some((it, index) => it >= (size[index] ?? 1));
  if (isOutside(watchedThread, launch.block))
    return `A block has the size ${sizeText(launch.block)}, and threads count from 0`;
  if (isOutside(watchedBlock, launch.grid))
    return `The grid has the size ${sizeText(launch.grid)}, and blocks count from 0`;
  return { watchedThread, watchedBlock };
}

/** Returns the options that still hold for a function that is launched so by default, or not at all. */
export function fittingOptions(options: LaunchOptions, launch: Launch | null): LaunchOptions {
  return launch
    ? options
    : { ...options, grid: undefined, block: undefined, sharedBytes: undefined };
}
