import * as vscode from 'vscode';
import { toPlace, toRange } from './convert';
import { runLinesRequest, translateCommand, type TranslateParams, type View } from './protocol';
import { runCommand } from './run/protocol';
import type { Server } from './server/server';
import { onDidChangeSettings, setting } from './settings';
import { sourceSelector } from './sources';

/** Links above each function to its LLVM IR and its assembly, and to run it. RUN lines get links too. */
export function registerCodeLens(context: vscode.ExtensionContext, server: Server): void {
  const changed = new vscode.EventEmitter<void>();
  context.subscriptions.push(
    onDidChangeSettings(['codeLens.enabled'], () => changed.fire()),
    server.onDidChangeState(() => changed.fire()),
    vscode.languages.registerCodeLensProvider(sourceSelector(), {
      onDidChangeCodeLenses: changed.event,
      provideCodeLenses: async (document) =>
        setting('codeLens.enabled')
          ? [...(await runLineLenses(server, document)), ...(await functionLenses(document))]
          : [],
    }),
  );
}

async function runLineLenses(
  server: Server,
  { uri }: vscode.TextDocument,
): Promise<vscode.CodeLens[]> {
  const lines = await server
    .connection()
    .then((client) =>
      client.sendRequest(runLinesRequest, { textDocument: { uri: uri.toString() } }),
    )
    // The lenses are asked for again once a server runs.
    .catch(() => []);
  return lines.flatMap(({ range, index }) =>
    [
      { title: 'Test Output', command: 'mlirLlvm.showTestOutput' },
      { title: 'Passes', command: 'mlirLlvm.showPasses' },
    ].map((link) => new vscode.CodeLens(toRange(range), { ...link, arguments: [uri, index] })),
  );
}

async function functionLenses(document: vscode.TextDocument): Promise<vscode.CodeLens[]> {
  const symbols = await vscode.commands.executeCommand<vscode.DocumentSymbol[] | undefined>(
    'vscode.executeDocumentSymbolProvider',
    document.uri,
  );
  return functionsIn(symbols ?? []).flatMap(({ selectionRange }) => {
    const lens = (title: string, emit: View['emit']) => {
      const params: TranslateParams = {
        ...toPlace(document, selectionRange.start),
        scope: 'function',
        emit,
      };
      return new vscode.CodeLens(selectionRange, {
        title,
        command: translateCommand,
        arguments: [params],
      });
    };
    const run = new vscode.CodeLens(selectionRange, {
      title: 'Run',
      command: runCommand,
      arguments: [toPlace(document, selectionRange.start)],
    });
    return [lens('LLVM IR', 'llvm'), lens('Assembly', 'asm'), run];
  });
}

function functionsIn(symbols: vscode.DocumentSymbol[]): vscode.DocumentSymbol[] {
  return symbols.flatMap((it) =>
    it.kind === vscode.SymbolKind.Function ? [it] : functionsIn(it.children),
  );
}
