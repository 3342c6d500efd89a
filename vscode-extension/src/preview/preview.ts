import path from 'node:path';
import * as vscode from 'vscode';
import { toPlace, toPosition } from '../convert';
import { withProgress } from '../progress';
import {
  type Mapping,
  testOutputClosedNotification,
  testOutputRequest,
  translateRequest,
  type TranslateParams,
  type Translation,
  type View,
} from '../protocol';
import type { Server } from '../server/server';
import { setting } from '../settings';
import { requireReadable } from '../sources';
import { tabsOf } from '../tabs';
import { messageOf } from '../text';
import { type Choices, Pane, type Question, type Visit } from './pane';
import { patched } from './patch';

export const previewScheme = 'mlir-llvm-preview';

/** A test that ends sooner than this is not shown as running, so that typing makes nothing blink. */
const quietMilliseconds = 500;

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
  /** The index of the RUN line that the user has chosen, until its output is shown. */
  chosenRunLine?: number;
  /** A test has been running for a while, so what is shown may no longer hold. */
  isRunningTest = false;

  private inFlight?: vscode.CancellationTokenSource;
  private running?: Promise<void>;
  /** The last good result, of which the next may be a patch. */
  private held?: Translation;
  /** The test whose failures the server marks, because the pane has asked for its output. */
  private markedTest?: vscode.TextDocument;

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
      path: `${this.sourceName} (${this.showsTest ? 'Test Output' : 'LLVM'})`,
      query: this.source.uri.toString(),
    });
  }

  get sourceName(): string {
    return path.posix.basename(this.source.uri.path);
  }

  get view(): View {
    return this.state.view;
  }

  get showsTest(): boolean {
    return this.view.emit === 'test';
  }

  get translation(): Translation {
    return this.state.shown?.translation ?? nothingYet;
  }

  /** A test that has had no output yet shows what its tool has said instead. */
  get text(): string {
    return this.translation.text || (this.translation.test?.messages ?? '');
  }

  get languageId(): string {
    const { emit } = (this.state.shown ?? this.state).view;
    if (emit === 'test') return this.translation.language ?? 'plaintext';
    return emit === 'asm' ? 'llvm-asm' : 'llvm';
  }

  /** The parameters of the translation that is shown. */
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

  /**
   * This is undefined between an edit and its translation, when the source map points at old text.
   */
  get mappings(): Mapping[] | undefined {
    return this.translation.version === this.source.version ? this.translation.mappings : undefined;
  }

  go(visit: Visit<vscode.TextDocument>): void {
    if (visit.source !== this.source) {
      this.inFlight?.cancel();
      this.chosenRunLine = undefined;
    }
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
    this.releaseTest();
    const question = this.nextQuestion();
    if (question) this.running = this.run(question);
    await this.running;
  }

  /** Has the server stop marking a test whose output no tab shows any longer. */
  releaseTest(): void {
    const { markedTest, uri } = this;
    const isOpen = this.panes.length > 0 || tabsOf(uri).length > 0;
    if (!markedTest || (isOpen && this.showsTest && markedTest === this.source)) return;
    this.markedTest = undefined;
    // Only a new request brings the marks back.
    this.state.invalidate();
    const params = { textDocument: { uri: markedTest.uri.toString() } };
    this.server
      .connection()
      .then((client) => client.sendNotification(testOutputClosedNotification, params))
      .catch((error: unknown) => this.server.log.debug(messageOf(error)));
  }

  private nextQuestion(): Question<vscode.TextDocument> | undefined {
    return this.panes.length > 0 && !this.source.isClosed ? this.state.ask() : undefined;
  }

  private async run(question: Question<vscode.TextDocument>): Promise<void> {
    const { version } = question.source;
    const isTest = question.view.emit === 'test';
    const showRunning = () => {
      this.isRunningTest = true;
      this.onDidChange();
    };
    const timer = isTest ? setTimeout(showRunning, quietMilliseconds) : undefined;
    let hasChanged;
    try {
      hasChanged = this.state.answer(
        await (isTest ? this.test(question) : this.translate(question)),
      );
      if (hasChanged) this.chosenRunLine = undefined;
    } catch (error) {
      hasChanged = this.state.interrupt(version, messageOf(error));
    }
    clearTimeout(timer);
    const next = this.nextQuestion();
    if (this.isRunningTest && next?.view.emit !== 'test') {
      this.isRunningTest = false;
      hasChanged = true;
    }
    if (next) this.running = this.run(next);
    if (hasChanged) this.onDidChange();
    if (next) return this.running;
  }

  private test({ source, position }: Question<vscode.TextDocument>): Promise<Translation> {
    this.inFlight = new vscode.CancellationTokenSource();
    this.markedTest = source;
    const runLine = this.chosenRunLine ?? this.translation.test?.runLine;
    const params = { ...toPlace(source, toPosition(position)), runLine };
    return withProgress(
      `Running ${this.sourceName}`,
      async (token) => {
        const client = await this.server.connection();
        return client.sendRequest(testOutputRequest, params, token);
      },
      this.inFlight,
    );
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
