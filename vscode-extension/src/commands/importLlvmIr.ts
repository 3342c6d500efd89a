import * as vscode from 'vscode';
import { fromRange } from '../convert';
import { showWarning } from '../notify';
import { withProgress } from '../progress';
import { type ImportParams, importRequest } from '../protocol';
import type { Server } from '../server/server';
import { registerCommand } from './command';

export function registerImport(context: vscode.ExtensionContext, server: Server): void {
  registerCommand(context, 'importLlvmIr', async (resource) => {
    const input = await chooseInput(resource);
    if (!input) return;
    const client = await server.connection();
    const { text, warnings } = await withProgress('Importing LLVM IR', (token) =>
      client.sendRequest(importRequest, input, token),
    );
    await vscode.window.showTextDocument(
      await vscode.workspace.openTextDocument({ language: 'mlir', content: text }),
    );

    for (const warning of warnings) server.log.warn(warning);
    const [first, ...more] = warnings;
    if (first)
      showWarning(more.length > 0 ? `${first} (and ${more.length} more)` : first, {
        'Show Log': () => server.log.show(),
      });
  });
}

/** The selection, else the editor's unsaved LLVM IR, else a file. */
async function chooseInput(resource?: vscode.Uri): Promise<ImportParams | undefined> {
  const editor = vscode.window.activeTextEditor;
  if (editor && (!resource || resource.toString() === editor.document.uri.toString())) {
    const { document, selection } = editor;
    if (!selection.isEmpty) return { text: document.getText(), range: fromRange(selection) };
    if (document.languageId === 'llvm') return { text: document.getText() };
  }
  const file = resource ?? activeBitcodeFile() ?? (await askForFile());
  return file && { uri: file.toString() };
}

/** A binary file has a tab, but no text editor. */
function activeBitcodeFile(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  return input instanceof vscode.TabInputText && input.uri.path.endsWith('.bc')
    ? input.uri
    : undefined;
}

async function askForFile(): Promise<vscode.Uri | undefined> {
  const files = await vscode.window.showOpenDialog({
    openLabel: 'Import',
    filters: { 'LLVM IR or bitcode': ['ll', 'bc'] },
  });
  return files?.[0];
}
