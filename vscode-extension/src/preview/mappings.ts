// Look-ups in a translation's source map.

import type { Position, Range } from 'vscode-languageclient';
import type { Mapping, Translation } from '../protocol';

export function compare(a: Position, b: Position): number {
  return a.line - b.line || a.character - b.character;
}

/** The end counts as inside, since the cursor is there after typing. */
export function contains({ start, end }: Range, position: Position): boolean {
  return compare(start, position) <= 0 && compare(position, end) <= 0;
}

/** A range that stops at the start of a line covers none of that line. */
export function lastLine({ start, end }: Range): number {
  return end.character === 0 && end.line > start.line ? end.line - 1 : end.line;
}

/** A range that stops at the start of a line does not hold that start. */
export function holds(range: Range, position: Position): boolean {
  return contains(range, position) && position.line <= lastLine(range);
}

/** Whether a request at that cursor would give the same translation. */
export function covers({ extent, nested = [], error }: Translation, cursor: Position): boolean {
  if (!extent || error?.reason === 'no-function') return false;
  return holds(extent, cursor) && !nested.some((it) => holds(it, cursor));
}

function coversLine(range: Range, line: number): boolean {
  return range.start.line <= line && line <= lastLine(range);
}

/** Returns every mapping of the innermost op among the candidates, in the order of the output. */
function ofInnermostOp(mappings: Mapping[], candidates: Mapping[]): Mapping[] {
  const [op] = candidates
    .map(({ source }) => source)
    .sort((a, b) => compare(b.start, a.start) || compare(a.end, b.end));
  if (!op) return [];
  return mappings
    .filter(
      ({ source }) => compare(source.start, op.start) === 0 && compare(source.end, op.end) === 0,
    )
    .sort((a, b) => compare(a.target.start, b.target.start));
}

/**
 * Returns the mappings of the op at a position. Its indentation and a trailing comment count as the
 * op.
 */
export function atSourcePosition(mappings: Mapping[], position: Position): Mapping[] {
  const onLine = mappings.filter(({ source }) => coversLine(source, position.line));
  const underCursor = onLine.filter(({ source }) => contains(source, position));
  return ofInnermostOp(mappings, underCursor.length > 0 ? underCursor : onLine);
}

function inSourceOrder(mappings: Mapping[]): Mapping[] {
  return [...mappings].sort((a, b) => compare(a.source.start, b.source.start));
}

/**
 * Returns the first mapping of the op at a position, or else of the next op, or else of the last.
 */
export function nearSourcePosition(mappings: Mapping[], position: Position): Mapping | undefined {
  const [own] = atSourcePosition(mappings, position);
  if (own) return own;
  const inOrder = inSourceOrder(mappings);
  return inOrder.find(({ source }) => compare(source.start, position) >= 0) ?? inOrder.at(-1);
}

/** Returns the mappings of the op that produced a line of output. */
export function atTargetLine(mappings: Mapping[], line: number): Mapping[] {
  return ofInnermostOp(
    mappings,
    mappings.filter(({ target }) => coversLine(target, line)),
  );
}

/**
 * Returns the mappings of the ops that a selection touches; for a bare cursor, of the op under it.
 */
export function inSelection(mappings: Mapping[], { start, end }: Range): Mapping[] {
  if (compare(start, end) === 0) return atSourcePosition(mappings, start);
  return mappings.filter(
    ({ source }) => compare(source.start, end) < 0 && compare(start, source.end) < 0,
  );
}

/** Returns the lines of output that the mappings point at, in order and each once. */
export function targetLines(mappings: Mapping[]): number[] {
  const lines = new Set<number>();
  for (const { target } of mappings)
    for (let line = target.start.line; line <= lastLine(target); line++) lines.add(line);
  return [...lines].sort((a, b) => a - b);
}

/**
 * Returns the lines of LLVM IR that label the blocks whose labels in the source are at `labels`.
 */
function labelLines(lines: string[], mappings: Mapping[], labels: Position[]): Set<number> {
  const pending = [...labels].sort((a, b) => compare(b, a));
  const found = new Set<number>();
  for (const { source, target } of inSourceOrder(mappings))
    for (let label; (label = pending.at(-1)) && compare(label, source.end) < 0; pending.pop()) {
      // Within an op, it names a successor.
      if (compare(source.start, label) < 0) continue;
      let { line } = target.start;
      while (lines[line]?.startsWith(' ')) line--;
      // An entry block has no label.
      if (/^(".*"|[^\s"]+):/.test(lines[line] ?? '')) found.add(line);
    }
  return found;
}

/**
 * The lines of LLVM IR for `chosen` and for the blocks' `labels`, with the labels between them, and
 * a whole function's brace.
 */
export function excerpt(
  text: string,
  mappings: Mapping[],
  chosen: Mapping[],
  labels: Position[],
): string[] {
  const lines = text.split('\n');
  const mapped = new Set(targetLines(mappings));
  const wanted = new Set(targetLines(chosen));
  const wantedLabels = labelLines(lines, mappings, labels);
  const result: string[] = [];
  // The lines since the last one that was taken, unless one was skipped.
  let between: string[] | undefined;
  let isWhole = false;
  for (const [number, line] of lines.entries()) {
    if (wanted.has(number) || wantedLabels.has(number)) {
      const isHeader = line.startsWith('define ');
      const startsParagraph = isHeader || wantedLabels.has(number) || line.startsWith(';');
      if (startsParagraph && result.length > 0) result.push('');
      if (line.startsWith(' ')) result.push(...(between ?? []));
      result.push(line);
      between = [];
      isWhole ||= isHeader;
    } else if (mapped.has(number)) {
      between = undefined;
      isWhole = false;
    } else if (line === '}') {
      if (isWhole) result.push(...(between ?? []), line);
      between = undefined;
      isWhole = false;
    } else between?.push(line);
  }
  return result;
}
