import path from 'node:path';
import * as vscode from 'vscode';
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
import { requireReadable } from '../sources';
import { messageOf } from '../text';
import { type Choices, Pane, type Question, type Visit } from './pane';
import { patched } from './patch';

export const previewScheme = 'mlir-llvm-preview';

const nothingYet: Translation = { version: 0, text: '', stale: false, mappings: [], notes: [] };

export function visitOf(
  source: vscode.TextDocument,
  cursor = new vscode.Position(0, 0),
): Visit<vscode.TextDocument> {
  return { source, cursor, isLarge: source.lineCount > setting('preview.largeFileLines') };
}

/** Runs the pane's state machine against the server, and gives its state in the editor's terms. */
export class Preview {
  readonly state: Pane<vscode.TextDocument>;

  private inFlight?: vscode.CancellationTokenSource;
  private running?: Promise<void>;
  /** The last good result, of which the next may be a patch. */
  private held?: Translation;

  constructor(
    visit: Visit<vscode.TextDocument>,
    choices: Choices | undefined,
    private readonly server: Server,
    private readonly onDidChange: () => void,
  ) {
    this.state = new Pane(visit, choices);
  }

  get source(): vscode.TextDocument {
    return this.state.visit.source;
  }

  get uri(): vscode.Uri {
    return vscode.Uri.from({
      scheme: previewScheme,
      path: `${this.sourceName} (LLVM)`,
      query: this.source.uri.toString(),
    });
  }

  get sourceName(): string {
    return path.posix.basename(this.source.uri.path);
  }

  get view(): View {
    return this.state.view;
  }

  get translation(): Translation {
    return this.state.shown?.translation ?? nothingYet;
  }

  get languageId(): string {
    return (this.state.shown ?? this.state).view.emit === 'asm' ? 'llvm-asm' : 'llvm';
  }

  /** What is shown. */
  get params(): TranslateParams {
    const { source, view } = this;
    return paramsOf({
      source,
      view,
      position: this.state.shown?.position ?? this.state.visit.cursor,
    });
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

  go(visit: Visit<vscode.TextDocument>): void {
    if (visit.source !== this.source) this.inFlight?.cancel();
    this.state.go(visit);
    void this.catchUp();
  }

  changeView(change: View): Promise<void> {
    this.state.choose(change);
    this.inFlight?.cancel();
    return this.catchUp();
  }

  /** Ends when the pane is up to date. A hidden pane waits until it is shown again. */
  async catchUp(): Promise<void> {
    const question = this.nextQuestion();
    if (question) this.running = this.run(question);
    await this.running;
  }

  private nextQuestion(): Question<vscode.TextDocument> | undefined {
    return this.panes.length > 0 && !this.source.isClosed ? this.state.ask() : undefined;
  }

  private async run(question: Question<vscode.TextDocument>): Promise<void> {
    const { version } = question.source;
    let hasChanged;
    try {
      hasChanged = this.state.answer(await this.translate(question));
    } catch (error) {
      hasChanged = this.state.interrupt(version, messageOf(error));
    }
    const next = this.nextQuestion();
    if (next) this.running = this.run(next);
    if (hasChanged) this.onDidChange();
    if (next) return this.running;
  }

  private translate(question: Question<vscode.TextDocument>): Promise<Translation> {
    this.inFlight = new vscode.CancellationTokenSource();
    return withProgress(
      `Translating ${this.sourceName}`,
      async (token) => {
        const client = await this.server.connection();
        requireReadable(question.source);
        const { held } = this;
        const params = { ...paramsOf(question), since: held?.id };
        const result = patched(held, await client.sendRequest(translateRequest, params, token));
        if (!result.stale) this.held = result;
        return result;
      },
      this.inFlight,
    );
  }
}

function paramsOf({
  source,
  view,
  position: { line, character },
}: Omit<Question<vscode.TextDocument>, 'cursor'>): TranslateParams {
  return { textDocument: { uri: source.uri.toString() }, position: { line, character }, ...view };
}

function editorsOf(uri: vscode.Uri): vscode.TextEditor[] {
  return vscode.window.visibleTextEditors.filter(
    ({ document }) => document.uri.toString() === uri.toString(),
  );
}
