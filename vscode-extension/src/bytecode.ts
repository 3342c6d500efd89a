// Shows a `.mlirbc` file as a read-only MLIR document. It claims no editor for such files, so where
// upstream's extension has one, that opens them, and no question of which to use comes up.
import * as vscode from 'vscode';
import { registerCommand, reportingFailure } from './commands/command';
import { fromBytecodeRequest } from './protocol';
import type { Server } from './server/server';
import { bytecodeScheme } from './sources';
import { tabsOf } from './tabs';

export function registerBytecode(context: vscode.ExtensionContext, server: Server): void {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  const watchers = new Map<string, vscode.Disposable>();
  const opening = new Map<string, string>();

  async function textOf(file: string): Promise<string> {
    const client = await server.connection();
    return (await client.sendRequest(fromBytecodeRequest, { uri: file })).output;
  }

  async function provideTextDocumentContent(uri: vscode.Uri): Promise<string> {
    const text = opening.get(uri.query) ?? (await textOf(uri.query));
    if (!watchers.has(uri.query)) {
      const folder = vscode.Uri.joinPath(vscode.Uri.parse(uri.query), '..');
      const watcher = vscode.workspace.createFileSystemWatcher(
        new vscode.RelativePattern(folder, '*.mlirbc'),
      );
      watcher.onDidChange(() => changed.fire(uri));
      watcher.onDidCreate(() => changed.fire(uri));
      watchers.set(uri.query, watcher);
    }
    return text;
  }

  async function open(file: vscode.Uri, viewColumn?: vscode.ViewColumn): Promise<void> {
    const uri = vscode.Uri.from({
      scheme: bytecodeScheme,
      path: `${file.path}.mlir`,
      query: file.toString(),
    });
    // Read first, since `vscode.open` would hide the cause of a failure.
    opening.set(uri.query, await textOf(uri.query));
    try {
      // `showTextDocument` would keep it, and its problems, for minutes after its tab is closed.
      await vscode.commands.executeCommand('vscode.open', uri, { viewColumn, preview: false });
    } finally {
      opening.delete(uri.query);
    }
  }

  /** VS Code shows a binary file as a text tab with a notice in it. */
  function replace(tabs: readonly vscode.Tab[]): void {
    for (const { input, group } of tabs)
      if (input instanceof vscode.TabInputText && input.uri.path.endsWith('.mlirbc'))
        void reportingFailure(async () => {
          await open(input.uri, group.viewColumn);
          await vscode.window.tabGroups.close(tabsOf(input.uri), true);
        });
  }

  registerCommand(context, 'openBytecode', async (resource) => {
    const [file] = resource
      ? [resource]
      : ((await vscode.window.showOpenDialog({ filters: { 'MLIR bytecode': ['mlirbc'] } })) ?? []);
    if (file) await open(file);
  });
  context.subscriptions.push(
    vscode.workspace.registerTextDocumentContentProvider(bytecodeScheme, {
      provideTextDocumentContent,
      onDidChange: changed.event,
    }),
    vscode.window.tabGroups.onDidChangeTabs(({ opened }) => replace(opened)),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => {
      if (uri.scheme !== bytecodeScheme) return;
      watchers.get(uri.query)?.dispose();
      watchers.delete(uri.query);
    }),
  );
  replace(vscode.window.tabGroups.all.flatMap(({ activeTab }) => activeTab ?? []));
}
