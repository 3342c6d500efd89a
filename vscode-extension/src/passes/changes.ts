import * as vscode from 'vscode';
import { withProgress } from '../progress';
import { type Dump, llvmPassChangeRequest, passChangeRequest, type Side } from '../protocol';
import type { Server } from '../server/server';
import { changeScheme } from '../sources';
import { logParams, type PassLog, titleOf } from './log';

/** One side of what a dump changed. */
export interface ChangeSide {
  log: string;
  edition: number;
  dump: number;
  side: Side;
}

export function sideOf(uri: vscode.Uri | undefined): ChangeSide | undefined {
  return uri?.scheme === changeScheme ? (JSON.parse(uri.query) as ChangeSide) : undefined;
}

/** Serves the two sides of a change as read-only documents, and opens them side by side. */
export class Changes implements vscode.TextDocumentContentProvider {
  /** Both sides come in one answer. */
  private last?: { key: string; sides: Promise<Record<Side, string>> };

  constructor(
    private readonly server: Server,
    private readonly log: PassLog,
  ) {}

  async provideTextDocumentContent(uri: vscode.Uri): Promise<string> {
    const { log, edition, dump, side } = JSON.parse(uri.query) as ChangeSide;
    const key = JSON.stringify([log, edition, dump]);
    if (this.last?.key !== key) this.last = { key, sides: this.fetch(uri, log, dump) };
    if (uri.path.endsWith('.ll')) return `; Pass ${dump}\n${(await this.last.sides)[side]}`;
    // With a header, the server knows that what a fragment calls may be missing.
    return `// -----// IR Dump ${dump}, without locations //----- //\n${(await this.last.sides)[side]}`;
  }

  async show(dump: Dump, line?: number): Promise<void> {
    const uriOf = (side: Side) =>
      vscode.Uri.from({
        scheme: changeScheme,
        path: `/${side}-${dump.number}.${this.log.llvm ? 'll' : 'mlir'}`,
        query: JSON.stringify({
          log: String(this.log.uri),
          edition: this.log.edition,
          dump: dump.number,
          side,
        } satisfies ChangeSide),
      });
    const selection = line === undefined ? undefined : new vscode.Range(line + 1, 0, line + 1, 0);
    const title = `${titleOf(dump)} (dump ${dump.number})`;
    await vscode.commands.executeCommand('vscode.diff', uriOf('before'), uriOf('after'), title, {
      selection,
    });
  }

  private async fetch(
    { path }: vscode.Uri,
    log: string,
    dump: number,
  ): Promise<Record<Side, string>> {
    const client = await this.server.connection();
    if (path.endsWith('.ll')) return client.sendRequest(llvmPassChangeRequest, { dump });
    const params = { ...logParams(vscode.Uri.parse(log)), dump };
    return withProgress('Comparing dumps', (token) =>
      client.sendRequest(passChangeRequest, params, token),
    );
  }
}
