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
import { isSource } from '../sources';
import { messageOf } from '../text';

export function logParams(uri: vscode.Uri): LogParams {
  return { textDocument: { uri: uri.toString() } };
}

export function titleOf({ changed, changedBy, when, pass }: Dump): string {
  return changedBy ?? (changed ? `First seen ${when} ${pass}` : `${when} ${pass}`);
}

/** Looks only at the start, since it is asked at every change of editor. */
export function looksLikeLog(document: vscode.TextDocument): boolean {
  const start = document.getText(new vscode.Range(0, 0, 2000, 0));
  return isSource(document) && /^\/\/ -----\/\/ .*IR Dump/m.test(start);
}

/** The pass log in hand, or LLVM's own passes on one function. */
export class PassLog {
  uri?: vscode.Uri;
  dumps: Dump[] = [];
  /** If the passes are LLVM's: how they were asked for. */
  llvm?: { params: TranslateParams; name: string };
  /** Undefined while the log is being checked. */
  findings?: LogFinding[];
  /** Counts the logs that have been read, so that no side of a change outlives its own. */
  edition = 0;

  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  constructor(private readonly server: Server) {}

  is(uri: vscode.Uri): boolean {
    return !this.llvm && this.uri?.toString() === uri.toString();
  }

  async open(uri: vscode.Uri): Promise<void> {
    const edition = ++this.edition;
    const client = await this.server.connection();
    const { dumps } = await withProgress('Reading the pass log', (token) =>
      client.sendRequest(passesRequest, logParams(uri), token),
    );
    if (edition !== this.edition) return;
    await this.show({ uri, dumps, findings: undefined, llvm: undefined });
    void this.check(uri, edition);
  }

  /** Resolves to the fate of the op at that position. */
  async openLlvm(params: TranslateParams): Promise<Fate | undefined> {
    const edition = ++this.edition;
    const client = await this.server.connection();
    const { name, dumps, fate } = await withProgress("Running LLVM's passes", (token) =>
      client.sendRequest(llvmPassesRequest, params, token),
    );
    if (edition !== this.edition) return undefined;
    await this.show({
      uri: vscode.Uri.parse(params.textDocument.uri),
      dumps,
      findings: [],
      llvm: { params, name },
    });
    return fate;
  }

  private async show(content: Pick<PassLog, 'uri' | 'dumps' | 'findings' | 'llvm'>): Promise<void> {
    Object.assign(this, content);
    await vscode.commands.executeCommand('setContext', 'mlirLlvm.hasLog', true);
    this.changed.fire();
  }

  private async check(uri: vscode.Uri, edition: number): Promise<void> {
    let findings: LogFinding[] = [];
    try {
      const client = await this.server.connection();
      ({ findings } = await client.sendRequest(passFindingsRequest, logParams(uri)));
    } catch (error) {
      this.server.log.warn(messageOf(error));
    }
    if (edition !== this.edition) return;
    this.findings = findings;
    this.changed.fire();
  }
}
