import path from 'node:path';
import * as vscode from 'vscode';
import { fromRange } from '../convert';
import { showWarning } from '../notify';
import { withProgress } from '../progress';
import { type ImportParams, importRequest } from '../protocol';
import type { Server } from '../server/server';
import { messageOf } from '../text';
import { registerCommand } from './command';

interface Input {
  uri: vscode.Uri;
  params: ImportParams;
}

export function registerImport(context: vscode.ExtensionContext, server: Server): void {
  registerCommand(context, 'importLlvmIr', async (resource) =>
    open(server, inputOfEditor(resource) ?? (await inputOfFile(resource))),
  );
  // The Explorer's menu is about the whole file, whatever its editor has selected.
  registerCommand(context, 'importLlvmIrFile', async (resource) =>
    open(server, await inputOfFile(resource)),
  );
}

async function open(server: Server, input: Input | undefined): Promise<void> {
  if (!input) return;
  const name = path.posix.basename(input.uri.path);
  const subject = 'range' in input.params ? `the selection in ${name}` : name;
  const client = await server.connection();
  const { text, warnings } = await withProgress(`Importing ${subject}`, (token) =>
    client.sendRequest(importRequest, input.params, token).catch((error: unknown) => {
      throw new Error(`Cannot import ${subject}: ${messageOf(error)}`);
    }),
  );
  await vscode.window.showTextDocument(
    await vscode.workspace.openTextDocument({ language: 'mlir', content: text }),
  );

  for (const warning of warnings) server.log.warn(`${name}: ${warning}`);
  const [first, ...more] = warnings;
  if (first)
    showWarning(`${name}: ${first}${more.length > 0 ? ` (and ${more.length} more)` : ''}`, {
      'Show Log': () => server.log.show(),
    });
}

/** Returns the selection, or else the editor's LLVM IR. */
function inputOfEditor(resource?: vscode.Uri): Input | undefined {
  const editor = vscode.window.activeTextEditor;
  if (!editor || (resource && resource.toString() !== editor.document.uri.toString())) return;
  const { document, selection } = editor;
  if (selection.isEmpty && document.languageId !== 'llvm') return;
  const range = selection.isEmpty ? {} : { range: fromRange(selection) };
  return { uri: document.uri, params: { text: document.getText(), ...range } };
}

/** The input includes changes that are not saved yet. */
async function inputOfFile(resource?: vscode.Uri): Promise<Input | undefined> {
  const uri = resource ?? activeBitcodeFile() ?? (await askForFile());
  if (!uri) return;
  const edited = vscode.workspace.textDocuments.find(
    (document) => document.isDirty && document.uri.toString() === uri.toString(),
  );
  return { uri, params: edited ? { text: edited.getText() } : { uri: uri.toString() } };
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
    filters: { 'LLVM IR or bitcode': ['ll', 'llir', 'bc'] },
  });
  return files?.[0];
}
