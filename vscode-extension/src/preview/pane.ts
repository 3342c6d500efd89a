// What the pane shows, as a state machine with no editor in it. Events come in as calls; `ask` says
// which translation is wanted next, and `answer` takes it. One question is open at a time, so all
// that happens meanwhile collapses into the next.

import type { Position } from 'vscode-languageclient';
import type { Translation, View } from '../protocol';
import { type Change, movedStart } from './anchors';
import { compare, covers, holds } from './mappings';

/** Where the user is. */
export interface Visit<Source> {
  source: Source;
  isLarge: boolean;
  cursor: Position;
}

/** What the user has chosen. Large sources have a scope of their own. */
export type Choices = View & { largeScope?: View['scope'] };

export interface Question<Source> {
  source: Source;
  view: View;
  cursor: Position;
  /** The cursor or, if that is in no function, a place in the function that stands in. */
  position: Position;
}

export interface Shown<Source> extends Question<Source> {
  translation: Translation;
  /** This changes with the source, the part and the view, but not with an edit. */
  subject: symbol;
}

export class Pane<Source> {
  view: View;
  /** This is undefined until the first answer about this source. */
  shown?: Shown<Source>;

  /** The text or the settings have changed since `shown`, or the open question, was asked for. */
  private isOutdated = false;
  private open?: { question: Question<Source>; wasOutdated: boolean };
  /** The position of the next question, if that is not to be the cursor. */
  private standIn?: Position;
  /** The edits that `shown` has not seen, each with the version that it made. */
  private edits: { version: number; changes: readonly Change[] }[] = [];

  constructor(
    public visit: Visit<Source>,
    public choices: Choices = {},
  ) {
    this.view = this.chosenView();
  }

  /** The cursor has moved, perhaps to another source. */
  go(visit: Visit<Source>): void {
    const isElsewhere = visit.source !== this.visit.source;
    // A source that grows keeps its scope until it is visited again.
    this.visit = isElsewhere ? visit : { ...this.visit, cursor: visit.cursor };
    this.standIn = undefined;
    if (!isElsewhere) return;
    this.view = this.chosenView();
    this.shown = undefined;
    this.edits = [];
  }

  choose({ scope, ...others }: View): void {
    const scopes = scope && (this.visit.isLarge ? { largeScope: scope } : { scope });
    this.choices = { ...this.choices, ...others, ...scopes };
    this.view = this.chosenView();
    this.invalidate();
  }

  edit(version: number, changes: readonly Change[]): void {
    this.edits.push({ version, changes });
    this.invalidate();
  }

  invalidate(): void {
    this.isOutdated = true;
    this.standIn = undefined;
  }

  /** Returns undefined if what is shown is up to date, or if an answer is awaited. */
  ask(): Question<Source> | undefined {
    const { shown, view, standIn, isOutdated } = this;
    const { source, cursor } = this.visit;
    if (
      this.open ||
      (!isOutdated && !standIn && shown && this.suitsCursor(shown, shown.translation))
    )
      return undefined;
    const question = { source, view, cursor, position: standIn ?? cursor };
    this.open = { question, wasOutdated: isOutdated };
    this.isOutdated = false;
    this.standIn = undefined;
    return question;
  }

  /** Returns whether there is something new to show. */
  answer(translation: Translation): boolean {
    if (!this.open) return false;
    const { question, wasOutdated } = this.open;
    this.open = undefined;
    if (question.view !== this.view || !this.suitsCursor(question, translation)) {
      this.isOutdated ||= wasOutdated;
      return false;
    }
    if (translation.error?.reason === 'no-function') {
      if (this.isOutdated) return false;
      const stay = question.position === question.cursor ? this.stayIn(translation) : undefined;
      if (stay && !wasOutdated && this.shown && !isInterrupted(this.shown.translation)) {
        this.shown.cursor = question.cursor;
        return false;
      }
      const standIn = stay ?? translation.error.range?.start;
      if (standIn && (stay || compare(standIn, question.position) !== 0)) {
        this.standIn = standIn;
        this.isOutdated = wasOutdated;
        return false;
      }
    }
    this.show(question, translation);
    return true;
  }

  /** The open question was cancelled or lost. It is not asked again until something changes. */
  interrupt(version: number, message: string): boolean {
    const { shown } = this;
    const isHere = shown && covers(shown.translation, this.visit.cursor);
    return this.answer({
      ...(isHere ? shown.translation : { version, text: '', notes: [] }),
      stale: true,
      mappings: [],
      error: { message, reason: 'interrupted' },
    });
  }

  private show(question: Question<Source>, translation: Translation): void {
    const { shown } = this;
    const isKept = isInterrupted(translation) && translation.extent !== undefined;
    if (shown && (isKept || (shown.view === question.view && this.isShownPart(translation)))) {
      // The server keeps text by a function's name, which a slip may have taken.
      const { text, language } =
        translation.stale && !translation.text ? shown.translation : translation;
      const { view, subject } = shown;
      this.shown = { ...question, view, subject, translation: { ...translation, text, language } };
    } else {
      this.shown = { ...question, translation, subject: Symbol() };
    }
    this.edits = this.edits.filter(({ version }) => version > translation.version);
  }

  private chosenView(): View {
    const { emit = 'llvm', scope = 'module', largeScope = 'function', ...others } = this.choices;
    return { ...others, emit, scope: this.visit.isLarge ? largeScope : scope };
  }

  private suitsCursor(asked: Question<Source>, translation: Translation): boolean {
    const { cursor } = this.visit;
    return compare(asked.cursor, cursor) === 0 || covers(translation, cursor);
  }

  /** Returns where the part that is shown starts in that version of the source. */
  private shownStartAt(version: number): Position | undefined {
    const { extent, error } = this.shown?.translation ?? {};
    if (!extent || error?.reason === 'no-function') return undefined;
    const edits = this.edits.filter((it) => it.version <= version);
    return movedStart(
      extent.start,
      edits.flatMap(({ changes }) => changes),
    );
  }

  /** A chunk has no name, and may start where its first module does. */
  private isShownPart({ version, extent, name, error, test }: Translation): boolean {
    if (test) return test.runLine === this.shown?.translation.test?.runLine;
    const start = this.shownStartAt(version);
    if (!start || !extent || error?.reason === 'no-function') return false;
    const isChunk = this.shown?.translation.name === undefined;
    return compare(start, extent.start) === 0 && isChunk === (name === undefined);
  }

  /** Between the functions of a chunk, the pane stays on the one that it shows. */
  private stayIn(chunk: Translation): Position | undefined {
    const start = this.shown?.view.scope === 'function' && this.shownStartAt(chunk.version);
    return start && chunk.extent && holds(chunk.extent, start) ? start : undefined;
  }
}

function isInterrupted({ error }: Translation): boolean {
  return error?.reason === 'interrupted';
}
