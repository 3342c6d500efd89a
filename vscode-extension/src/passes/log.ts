import * as vscode from 'vscode';
import { withProgress } from '../progress';
import {
  type Dump,
  type Fate,
  llvmPassesRequest,
  type LogFinding,
  type LogParams,
  passesRequest,
  passFindingsRequest,
  type TranslateParams,
} from '../protocol';
import type { Server } from '../server/server';
import { messageOf, nameOfRunLine } from '../text';
import { TestAnchors } from './testAnchors';

/** A log, or with `llvm`, LLVM's own passes on one function of a document. */
export interface PassSource {
  uri: string;
  llvm?: { params: TranslateParams; symbol?: string };
  /** The log is made by a RUN line of the document. The anchor knows that line, and the chunk. */
  test?: { anchor: number };
}

/** One reading of a source. */
export interface PassList {
  source: PassSource;
  name: string;
  dumps: Dump[];
  /** The findings are undefined while the log is being checked. */
  findings?: LogFinding[];
  /** For LLVM's passes, this is what became of the op that was asked about. */
  fate?: Fate;
  /** Why the log could not be read again. The list is then empty. */
  problem?: string;
  /** What the pass of a test that has failed has said. */
  failure?: string;
}

export function logParams({ uri }: PassSource): LogParams {
  return { textDocument: { uri } };
}

/** The number that the user sees. A test's first dump is its input, which is dump 0. */
export function shownNumber({ test }: PassSource, number: number): number {
  return test ? number - 1 : number;
}

export function titleOf(
  source: PassSource,
  { number, changed, changedBy, when, pass }: Dump,
): string {
  if (shownNumber(source, number) === 0) return 'Input';
  return changedBy ?? (changed ? `First seen ${when} ${pass}` : `${when} ${pass}`);
}

/** The name includes the folder, since the logs of two builds often differ only in that. */
export function shortName(uri: vscode.Uri): string {
  return vscode.workspace.asRelativePath(uri, false).split('/').slice(-2).join('/');
}

/**
 * Holds the list that the Passes view shows. The server answers about the list that it sent last, so
 * readings and the questions about them take turns.
 */
export class PassReader {
  list?: PassList;
  /** The log that was read last, which LLVM's passes may since have replaced in the view. */
  lastLog?: PassSource;
  readonly anchors = new TestAnchors();

  /** The source that the server was last asked to read, unless that reading is out of date. */
  private held?: PassSource;
  private turn: Promise<unknown> = Promise.resolve();

  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  constructor(private readonly server: Server) {}

  showsLog(uri: string): boolean {
    return this.shows({ uri });
  }

  /** Has the next use of this log read it again. A test's passes and LLVM's stay as they were run. */
  markOutdated(uri: string): void {
    if (this.held && !this.held.llvm && !this.held.test && this.held.uri === uri) this.forget();
  }

  /** Has the next use of any source read it again. */
  forget(): void {
    this.held = undefined;
  }

  /** Shows the source's current list. No other is read until `work` has ended. */
  use<T>(source: PassSource, work: (list: PassList) => T | Promise<T>): Promise<T> {
    return this.inTurn(async () => work(await this.listOf(source)));
  }

  /** Reads the source even if it is shown already. */
  open(source: PassSource): Promise<PassList> {
    return this.inTurn(() => this.read(source));
  }

  /** Shows the source if it is still wanted when its turn comes. A failure is only logged. */
  follow(source: PassSource, isWanted: () => boolean): void {
    this.inTurn(async () => isWanted() && (await this.listOf(source))).catch((error: unknown) =>
      this.server.log.debug(messageOf(error)),
    );
  }

  private shows(source: PassSource): boolean {
    return JSON.stringify(this.list?.source) === JSON.stringify(source);
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.turn.then(work);
    this.turn = Promise.allSettled([result]);
    return result;
  }

  private async listOf(source: PassSource): Promise<PassList> {
    return this.list && this.shows(source) && this.held ? this.list : this.read(source);
  }

  private async read(source: PassSource): Promise<PassList> {
    this.held = source;
    try {
      this.list = await (source.llvm ? this.runLlvm(source.llvm) : this.readLog(source));
    } catch (error) {
      // The server may have gone on to a list that never arrived here.
      this.forget();
      if (this.list && !source.llvm && this.shows(source)) {
        this.list = { ...this.list, dumps: [], findings: [], problem: messageOf(error) };
        this.changed.fire();
      }
      throw error;
    }
    if (!source.llvm) {
      this.lastLog = source;
      void this.check(this.list);
    }
    await vscode.commands.executeCommand('setContext', 'mlirLlvm.hasLog', true);
    this.changed.fire();
    return this.list;
  }

  private async readLog(source: PassSource): Promise<PassList> {
    const client = await this.server.connection();
    const test = source.test && (await this.anchors.resolve(client, source.test.anchor));
    const params = { ...logParams(source), runLine: test?.line.index, position: test?.position };
    const { dumps, failure } = await withProgress(
      test ? 'Running the passes' : 'Reading the pass log',
      (token) => client.sendRequest(passesRequest, params, token),
    );
    const file = shortName(vscode.Uri.parse(source.uri));
    const name = test && !test.line.isReproducer ? `${file}, ${nameOfRunLine(test.line)}` : file;
    return { source, name, dumps, failure };
  }

  private async runLlvm({ params, symbol }: NonNullable<PassSource['llvm']>): Promise<PassList> {
    const client = await this.server.connection();
    const { name, dumps, fate } = await withProgress("Running LLVM's passes", (token) =>
      client.sendRequest(llvmPassesRequest, params, token),
    );
    if (symbol !== undefined && symbol !== name)
      throw new Error(`@${symbol} has moved. Run Show LLVM's Passes on it again.`);
    const { uri } = params.textDocument;
    return {
      source: { uri, llvm: { params, symbol: name } },
      name: `LLVM -O${params.optLevel ?? 2} on @${name} in ${shortName(vscode.Uri.parse(uri))}`,
      dumps,
      findings: [],
      fate,
    };
  }

  private async check(list: PassList): Promise<void> {
    try {
      const client = await this.server.connection();
      const { findings } = await client.sendRequest(passFindingsRequest, logParams(list.source));
      list.findings = findings;
    } catch (error) {
      list.findings = [];
      if (list === this.list) this.server.log.warn(messageOf(error));
    }
    if (list === this.list) this.changed.fire();
  }
}
