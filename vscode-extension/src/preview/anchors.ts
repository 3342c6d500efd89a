import type { Position, Range } from 'vscode-languageclient';
import { compare } from './mappings';

export interface Change {
  range: Range;
  text: string;
}

/** Returns where a part starts after the changes, or undefined if they may have replaced it. */
export function movedStart(start: Position, changes: readonly Change[]): Position | undefined {
  for (const { range, text } of changes) {
    if (compare(range.start, start) > 0) continue;
    const added = text.split('\n').length - 1;
    const removed = range.end.line - range.start.line;
    if (compare(range.start, start) < 0 && compare(range.end, start) <= 0)
      start = { line: start.line + added - removed, character: start.character };
    else if (added > 0 || removed > 0) return undefined;
  }
  return start;
}
