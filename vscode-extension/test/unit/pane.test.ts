// Random sequences of actions on the pane, against a model of sources and of the server. The model
// gives each part an identity that the pane never sees, except in the text that it is to show.

import { expect, test } from 'vitest';
import type { Change } from '../../src/preview/anchors';
import { Pane, type Question } from '../../src/preview/pane';
import type { Translation, View } from '../../src/protocol';

const at = (line: number, character = 0) => ({ line, character });

/** A marker, a line between functions, or a line of the function `owner`. */
interface Line {
  kind: 'marker' | 'between' | 'op';
  owner?: string;
  isBroken?: boolean;
}

class Source {
  version = 1;
  cursor = at(0);
  readonly lines: Line[];

  constructor(
    readonly isLarge: boolean,
    readonly newName: () => string,
  ) {
    this.lines = [{ kind: 'marker', owner: newName() }, { kind: 'between' }, ...this.newFunction()];
  }

  newFunction(): Line[] {
    const owner = this.newName();
    return [0, 1, 2].map(() => ({ kind: 'op', owner }));
  }

  /** The function or chunk at a line, as its first line and the one after its last. */
  partAt(line: number, scope: View['scope']): [number, number] | undefined {
    const { lines } = this;
    const here = lines[line];
    if (scope === 'function') {
      if (here?.kind !== 'op') return undefined;
      const owners = lines.map(({ owner }) => owner);
      return [owners.indexOf(here.owner), owners.lastIndexOf(here.owner) + 1];
    }
    const markers = [...lines.keys()].filter((it) => lines[it]?.kind === 'marker');
    return [
      markers.filter((it) => it <= line).at(-1) ?? 0,
      markers.find((it) => it > line) ?? lines.length,
    ];
  }

  titleOf([start]: [number, number], view: View): string {
    return `${this.lines[start]?.owner} ${JSON.stringify(view)}:`;
  }

  /** Like a server that keeps no last good text, which leaves all of that to the pane. */
  translate(line: number, view: View): Translation {
    const part = this.partAt(line, view.scope);
    const [start, end] = part ?? this.partAt(line, 'module') ?? [0, 0];
    const lines = this.lines.slice(start, end);
    const extent = { start: at(start), end: at(end) };
    const stale = { version: this.version, text: '', stale: true, mappings: [], notes: [], extent };
    if (!part) {
      const first = lines.findIndex(({ kind }) => kind === 'op');
      const range = first < 0 ? undefined : { start: at(start + first), end: at(start + first) };
      return { ...stale, error: { message: '', reason: 'no-function', range } };
    }
    const name = view.scope === 'function' ? lines[0]?.owner : undefined;
    return lines.some(({ isBroken }) => isBroken)
      ? { ...stale, name, error: { message: '', reason: 'source' } }
      : { ...stale, name, stale: false, text: `${this.titleOf(part, view)} ${lines.length} lines` };
  }
}

class Session {
  private names = 0;
  readonly sources = [false, false, true].map((it) => new Source(it, () => `p${this.names++}`));
  source: Source;
  readonly pane: Pane<Source>;
  /** What was last chosen for small and for large sources. */
  readonly scopes = new Map<boolean, View['scope']>([
    [false, 'module'],
    [true, 'function'],
  ]);
  questions = 0;
  private reply?: { question: Question<Source>; translation: Translation };

  constructor(private seed: number) {
    this.source = this.pick(this.sources);
    this.pane = new Pane(this.visit());
  }

  below(limit: number): number {
    this.seed = (Math.imul(this.seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.seed / 2 ** 32) * limit);
  }

  pick<T>(choices: T[]): T {
    return choices[this.below(choices.length)] as T;
  }

  private visit() {
    const { source } = this;
    return { source, isLarge: source.isLarge, cursor: source.cursor };
  }

  moveTo(line: number): void {
    this.source.cursor = at(line, this.below(3));
    this.pane.go(this.visit());
  }

  private edited(change: Change): void {
    this.pane.edit(++this.source.version, [change]);
  }

  private splice(line: number, removed: number, added: Line[]): void {
    const { lines, cursor } = this.source;
    lines.splice(line, removed, ...added);
    this.edited({
      range: { start: at(line), end: at(line + removed) },
      text: '\n'.repeat(added.length),
    });
    // The cursor is heard of after the edit, perhaps after a question has gone out.
    if (this.below(2)) this.ask();
    const moved =
      cursor.line < line ? cursor.line : Math.max(line, cursor.line + added.length - removed);
    this.moveTo(Math.min(moved, lines.length - 1));
  }

  toggleFault(line: number): void {
    const own = this.source.lines[line];
    if (own?.kind !== 'op') return;
    own.isBroken = !own.isBroken;
    this.edited({ range: { start: at(line), end: at(line, 1) }, text: 'x' });
  }

  act(): void {
    const { source } = this;
    const line = this.below(source.lines.length);
    const own = source.partAt(line, 'function');
    const boundary = own?.[1] ?? line + 1;
    this.pick([
      () => this.moveTo(line),
      () => this.moveTo(line),
      () => this.toggleFault(line),
      () => this.splice(boundary, 0, source.newFunction()),
      () => this.splice(boundary, 0, [{ kind: 'between' }]),
      () => this.splice(boundary, 0, [{ kind: 'marker', owner: source.newName() }]),
      () => own && this.splice(own[0] + 1, 0, [{ kind: 'op', owner: source.lines[line]?.owner }]),
      () => own && this.splice(own[0], own[1] - own[0], []),
      () => line > 0 && source.lines[line]?.kind === 'marker' && this.splice(line, 1, []),
      () => {
        this.source = this.pick(this.sources);
        this.pane.go(this.visit());
      },
      () => {
        const scope = this.pick(['module', 'function'] as const);
        this.scopes.set(source.isLarge, scope);
        this.pane.choose({ scope });
      },
      () => this.pane.choose({ emit: this.pick(['llvm', 'asm'] as const) }),
      () => this.pane.invalidate(),
      () => this.answer(),
      () => this.answer(),
      () => {
        if (this.reply) this.pane.interrupt(this.reply.translation.version, 'Canceled');
        this.reply = undefined;
      },
    ])();
    // A hidden pane asks nothing.
    if (this.below(4)) this.ask();
  }

  private ask(): void {
    const question = this.pane.ask();
    if (!question) return;
    expect(this.reply).toBeUndefined();
    const { source, position, view } = question;
    this.reply = { question, translation: source.translate(position.line, view) };
    this.questions++;
  }

  private answer(): void {
    if (this.reply) this.pane.answer(this.reply.translation);
    this.reply = undefined;
  }

  settle(): void {
    this.ask();
    for (let round = 0; this.reply; round++) {
      expect(round).toBeLessThan(5);
      this.answer();
      this.ask();
    }
  }
}

function expectCursorsPart({ pane, source, scopes }: Session): void {
  const { view, shown } = pane;
  expect(view.scope).toBe(scopes.get(source.isLarge));
  expect(shown?.source).toBe(source);
  if (!shown) return;
  const { translation } = shown;
  const [start, end] = source.partAt(source.cursor.line, 'module') ?? [0, 0];
  const candidates = source.partAt(source.cursor.line, view.scope)
    ? [source.cursor.line]
    : [...source.lines.keys()].slice(start, end).filter((it) => source.lines[it]?.kind === 'op');
  if (candidates.length === 0) {
    expect(translation).toMatchObject({ text: '', error: { reason: 'no-function' } });
    return;
  }
  const line = candidates.find(
    (it) => source.partAt(it, view.scope)?.[0] === translation.extent?.start.line,
  );
  expect(line).toBeDefined();
  const due = source.translate(line ?? 0, view);
  expect(translation).toMatchObject({ version: source.version, stale: due.stale });
  const title = source.titleOf(source.partAt(line ?? 0, view.scope) ?? [0, 0], view);
  if (!due.stale) expect(translation.text).toBe(due.text);
  else if (translation.text) expect(translation.text.slice(0, title.length)).toBe(title);
}

/** Calls `check` at rests in each of many sessions. */
function atRests(check: (session: Session) => void): void {
  for (let seed = 1; seed <= 300; seed++) {
    const session = new Session(seed);
    try {
      for (let rest = 0; rest < 25; rest++) {
        for (let count = session.below(6); count >= 0; count--) session.act();
        session.settle();
        // The user answers "Click to try again".
        if (session.pane.shown?.translation.error?.reason === 'interrupted') {
          session.pane.choose({});
          session.settle();
        }
        check(session);
      }
    } catch (cause) {
      throw new Error(`Seed ${seed}`, { cause });
    }
  }
}

const patience = 60_000;

test(
  'the pane shows the part that the cursor is in, and no text of another',
  () => atRests(expectCursorsPart),
  patience,
);

test(
  'a slip keeps the text and the scroll position',
  () => {
    let slips = 0;
    atRests((session) => {
      const { pane, source } = session;
      const before = pane.shown;
      if (before?.translation.stale || source.lines[source.cursor.line]?.kind !== 'op') return;
      for (const stale of [true, false]) {
        session.toggleFault(source.cursor.line);
        session.settle();
        expect(pane.shown?.translation).toMatchObject({ stale, text: before?.translation.text });
        expect(pane.shown?.subject).toBe(before?.subject);
      }
      slips++;
    });
    expect(slips).toBeGreaterThan(1000);
  },
  patience,
);

test(
  'the pane stays while the cursor is in its part, or between the functions of its chunk',
  () => {
    let moves = 0;
    atRests((session) => {
      const { pane, source, questions } = session;
      const { extent, error } = pane.shown?.translation ?? {};
      if (!extent || error?.reason === 'no-function') return;
      const before = pane.shown?.translation;
      const [start, end] = source.partAt(extent.start.line, 'module') ?? [0, 0];
      const line = start + session.below(end - start);
      const isWithin = extent.start.line <= line && line < extent.end.line;
      if (!isWithin && source.lines[line]?.kind === 'op') return;
      session.moveTo(line);
      session.settle();
      expect(pane.shown?.translation).toBe(before);
      if (isWithin) expect(session.questions).toBe(questions);
      moves++;
    });
    expect(moves).toBeGreaterThan(1000);
  },
  patience,
);
