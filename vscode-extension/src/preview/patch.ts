import type { Range } from 'vscode-languageclient';
import type { Span, Translation } from '../protocol';

function moved(range: Range, { start, removed, added }: Span): Range {
  if (added === removed || range.start.line < start + removed) return range;
  const move = ({ line, character }: Range['start']) => ({
    line: line + added - removed,
    character,
  });
  return { start: move(range.start), end: move(range.end) };
}

/** Returns the complete result, given one that may be only a patch of `held`. */
export function patched(held: Translation | undefined, result: Translation): Translation {
  if (!result.patch || !held) return result;
  const { source, target } = result.patch;
  const end = target.start + target.removed;
  const skipLines = (from: number, count: number) => {
    for (; count > 0; count--) from = held.text.indexOf('\n', from) + 1;
    return from;
  };
  const first = skipLines(0, target.start);
  const others = (keeps: (line: number) => boolean) =>
    held.mappings
      .filter((it) => keeps(it.target.start.line))
      .map((it) => ({ source: moved(it.source, source), target: moved(it.target, target) }));
  return {
    ...result,
    patch: undefined,
    text:
      held.text.slice(0, first) + result.text + held.text.slice(skipLines(first, target.removed)),
    mappings: [
      ...others((line) => line < target.start),
      ...result.mappings,
      ...others((line) => line >= end),
    ],
  };
}
