// Taking a translation elsewhere: to a file, or to the clipboard.

import path from 'node:path';
import * as vscode from 'vscode';
import { toPlace } from '../convert';
import { showInformation, showWarning } from '../notify';
import { inSelection, targetLines } from '../preview/mappings';
import { withProgress } from '../progress';
import { translateRequest, type Translation, type View } from '../protocol';
import type { Server } from '../server/server';
import { describeError } from '../text';
import { registerCommand, sourceEditor } from './command';

export function registerExport(context: vscode.ExtensionContext, server: Server): void {
  registerCommand(context, 'translateToFile', (resource) =>
    translateToFile(server, sourceEditor(resource)),
  );
  registerCommand(context, 'copyLlvmIr', (resource) => copyLlvmIr(server, sourceEditor(resource)));
}

async function translateToFile(server: Server, editor: vscode.TextEditor): Promise<void> {
  const { uri, isUntitled } = editor.document;
  const file = await vscode.window.showSaveDialog({
    defaultUri: isUntitled
      ? undefined
      : uri.with({ path: `${uri.path.replace(/\.mlir$/, '')}.ll` }),
    filters: { 'LLVM IR': ['ll'], Assembly: ['s'] },
  });
  if (!file) return;
  const emit = path.posix.extname(file.path) === '.s' ? 'asm' : 'llvm';
  const { text, notes } = await translateModule(server, editor, { emit });
  await vscode.workspace.fs.writeFile(file, Buffer.from(text));
  await vscode.window.showTextDocument(file, { viewColumn: vscode.ViewColumn.Beside });
  for (const note of notes) showWarning(note);
}

async function copyLlvmIr(server: Server, editor: vscode.TextEditor): Promise<void> {
  const { selections } = editor;
  const { text, mappings } = await translateModule(server, editor, { emit: 'llvm' });
  const wanted = new Set(targetLines(selections.flatMap((it) => inSelection(mappings, it))));
  if (wanted.size === 0) {
    showInformation('The selection has no instructions of its own in LLVM IR.');
    return;
  }
  const lines = text.split('\n').filter((_, line) => wanted.has(line));
  await vscode.env.clipboard.writeText(`${lines.join('\n')}\n`);
  vscode.window.setStatusBarMessage(
    `Copied ${lines.length} ${lines.length === 1 ? 'line' : 'lines'} of LLVM IR`,
    5000,
  );
}

/** Fails where the preview would go stale: old output must not pass for the current one. */
async function translateModule(
  server: Server,
  { document, selection }: vscode.TextEditor,
  view: View,
): Promise<Translation> {
  const client = await server.connection();
  const translation = await withProgress('Translating', (token) =>
    client.sendRequest(translateRequest, { ...toPlace(document, selection.start), ...view }, token),
  );
  if (translation.error) throw new Error(`Cannot translate: ${describeError(translation.error)}`);
  return translation;
}
