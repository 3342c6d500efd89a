// A line has one hint for all of LLVM's remarks on it, since VS Code cuts off what is too long.

import type { Remark } from './protocol';
import { sourceLines } from './text';

/** By default, VS Code shows 43 characters of a line's hints. */
const longestLabel = 40;
const worstFirst: Remark['kind'][] = ['missed', 'analysis', 'passed'];
export const signs: Record<Remark['kind'], string> = { passed: '✓', missed: '✗', analysis: '·' };

export interface LineHint {
  line: number;
  label: string;
  /** There is one paragraph for each remark. */
  paragraphs: string[];
}

function labelOf({ kind, message }: Remark, others: number): string {
  const count = others > 0 ? ` (+${others})` : '';
  const room = longestLabel - count.length;
  // Beside the pane there is little room, and the hint is on the loop anyway.
  const whole = `${signs[kind]} ${message.replace(/^loop /, '')}`;
  // The reasons follow the verdict, after a colon.
  const [verdict = whole] = whole.length > room ? whole.split(': ') : [];
  if (verdict.length <= room) return verdict + count;
  return `${verdict.slice(0, room).replace(/(?<=\S{2}) \S*$|.$/, '')}…${count}`;
}

function paragraphOf({ kind, pass, message, related, source }: Remark): string {
  const cause = related ? [`This is because of line ${related.start.line + 1}.`] : [];
  return [`${signs[kind]} ${pass}: ${message}`, ...cause, ...sourceLines(source)].join('\n');
}

export function hintsOf(remarks: Remark[]): LineHint[] {
  const byLine = new Map<number, [Remark, ...Remark[]]>();
  for (const kind of worstFirst) {
    for (const remark of remarks.filter((it) => it.kind === kind)) {
      const { line } = remark.range.start;
      const earlier = byLine.get(line);
      if (earlier) earlier.push(remark);
      else byLine.set(line, [remark]);
    }
  }
  return [...byLine].map(([line, all]) => ({
    line,
    label: labelOf(all[0], all.length - 1),
    paragraphs: all.map(paragraphOf),
  }));
}
