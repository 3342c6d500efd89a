import path from 'node:path';
import * as vscode from 'vscode';
import type { Range } from 'vscode-languageclient';
import { toPlace } from '../convert';
import { withProgress } from '../progress';
import {
  type Mapping,
  translateRequest,
  type TranslateParams,
  type Translation,
  type View,
} from '../protocol';
import type { Server } from '../server/server';
import { setting } from '../settings';
import { messageOf } from '../text';
import { contains, lastLine } from './mappings';
import { patched } from './patch';

export const previewScheme = 'mlir-llvm-preview';

export function isLarge(source: vscode.TextDocument): boolean {
  return source.lineCount > setting('preview.largeFileLines');
}

/** The translation of one source, kept in step with its text, its cursor and the chosen view. */
export class Preview {
  readonly uri: vscode.Uri;
  view: View;
  translation: Translation = { version: 0, text: '', stale: false, mappings: [], notes: [] };

  private cursor = new vscode.Position(0, 0);
  /** The view that `translation` was made for. */
  private translatedView?: View;
  /** Whether something has changed since the last request was sent. */
  private outdated = false;
  private inFlight?: vscode.CancellationTokenSource;
  private rendering?: Promise<void>;
  /** The last good result, of which the next may be a patch. */
  private held?: Translation;

  constructor(
    readonly source: vscode.TextDocument,
    private readonly server: Server,
    private readonly onDidRender: (preview: Preview) => void,
  ) {
    this.uri = vscode.Uri.from({
      scheme: previewScheme,
      path: `${this.sourceName} (LLVM)`,
      query: source.uri.toString(),
    });
    this.view = { emit: 'llvm', scope: isLarge(source) ? 'function' : 'module' };
  }

  get sourceName(): string {
    return path.posix.basename(this.source.uri.path);
  }

  get languageId(): string {
    return this.translatedView?.emit === 'asm' ? 'llvm-asm' : 'llvm';
  }

  /** What is to be shown. */
  get params(): TranslateParams {
    return { ...toPlace(this.source, this.cursor), ...this.view };
  }

  get panes(): vscode.TextEditor[] {
    return editorsOf(this.uri);
  }

  get sourceEditors(): vscode.TextEditor[] {
    return editorsOf(this.source.uri);
  }

  /** Undefined between an edit and its translation, when the source map points at old text. */
  get mappings(): Mapping[] | undefined {
    return this.translation.version === this.source.version ? this.translation.mappings : undefined;
  }

  changeView(change: View, cursor = this.cursor): Promise<void> {
    this.view = { ...this.view, ...change };
    this.cursor = cursor;
    this.inFlight?.cancel();
    return this.refresh();
  }

  /** Translates again only if the cursor has left the function or module that is shown. */
  moveCursor(cursor: vscode.Position): void {
    this.cursor = cursor;
    if (!covers(this.translation, cursor)) this.invalidate();
  }

  invalidate(): void {
    this.outdated = true;
    this.catchUp();
  }

  /** A hidden pane does not follow its source until it is shown again. */
  catchUp(): void {
    if (this.outdated && this.panes.length > 0) void this.refresh();
  }

  dispose(): void {
    this.outdated = false;
    this.inFlight?.cancel();
  }

  /** One request is in flight at a time, and all changes made meanwhile collapse into the next. */
  private refresh(): Promise<void> {
    this.outdated = true;
    return (this.rendering ??= this.renderUntilCurrent());
  }

  private async renderUntilCurrent(): Promise<void> {
    while (this.outdated) {
      this.outdated = false;
      const { view, cursor } = this;
      const translation = await this.translate(view);
      // An edit is heard of before the cursor has followed it, perhaps out of another function.
      if (!cursor.isEqual(this.cursor) && !covers(translation, this.cursor)) this.outdated = true;
      else if (view === this.view) this.accept(translation);
    }
    this.rendering = undefined;
  }

  private async translate(view: View): Promise<Translation> {
    const { version } = this.source;
    this.inFlight = new vscode.CancellationTokenSource();
    try {
      return await withProgress(
        `Translating ${this.sourceName}`,
        async (token) => {
          const client = await this.server.connection();
          const { held } = this;
          const params = { ...toPlace(this.source, this.cursor), ...view, since: held?.id };
          const result = patched(held, await client.sendRequest(translateRequest, params, token));
          if (!result.stale) this.held = result;
          return result;
        },
        this.inFlight,
      );
    } catch (error) {
      const message = messageOf(error);
      return {
        ...this.translation,
        version,
        stale: true,
        mappings: [],
        error: { message, reason: 'interrupted' },
      };
    }
  }

  private accept(translation: Translation): void {
    const shown = this.translation;
    if (translation.error?.reason === 'no-function') {
      // On its way from one function to the next, the cursor should not blank the pane.
      const isStillTrue =
        shown.version === translation.version && this.translatedView === this.view;
      if (isStillTrue) return;
      translation = { ...translation, text: shown.text, name: shown.name };
    }
    // The server keeps text by a function's name, which a slip may have taken.
    const isSameView = this.translatedView === this.view;
    if (
      translation.stale &&
      !translation.text &&
      isSameView &&
      (shown.stale || shown.version !== translation.version)
    )
      translation = { ...translation, text: shown.text };
    this.translation = translation;
    this.translatedView = this.view;
    this.onDidRender(this);
  }
}

function covers({ extent, nested = [] }: Translation, cursor: vscode.Position): boolean {
  const holds = (range: Range) => contains(range, cursor) && cursor.line <= lastLine(range);
  return !!extent && holds(extent) && !nested.some(holds);
}

function editorsOf(uri: vscode.Uri): vscode.TextEditor[] {
  return vscode.window.visibleTextEditors.filter(
    ({ document }) => document.uri.toString() === uri.toString(),
  );
}
