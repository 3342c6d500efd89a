import * as vscode from 'vscode';
import { toPlace } from './convert';
import { translateCommand, type TranslateParams, type View } from './protocol';
import { runCommand } from './run/protocol';
import type { Server } from './server/server';
import { onDidChangeSettings, setting } from './settings';
import { sourceSelector } from './sources';

/** Links above each function to its LLVM IR and its assembly, and to run it. */
export function registerCodeLens(context: vscode.ExtensionContext, server: Server): void {
  const changed = new vscode.EventEmitter<void>();
  context.subscriptions.push(
    onDidChangeSettings(['codeLens.enabled'], () => changed.fire()),
    server.onDidChangeState(() => changed.fire()),
    vscode.languages.registerCodeLensProvider(sourceSelector(), {
      onDidChangeCodeLenses: changed.event,
      provideCodeLenses,
    }),
  );
}

async function provideCodeLenses(document: vscode.TextDocument): Promise<vscode.CodeLens[]> {
  if (!setting('codeLens.enabled')) return [];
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
