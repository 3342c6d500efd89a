import * as vscode from 'vscode';
import { showError } from '../notify';
import { isSource, requireReadable } from '../sources';
import { messageOf } from '../text';

/** Registers `mlirLlvm.<name>`. Menus pass it the resource that they were opened on. */
export function registerCommand(
  context: vscode.ExtensionContext,
  name: string,
  run: (resource?: vscode.Uri) => unknown,
): void {
  context.subscriptions.push(
    vscode.commands.registerCommand(`mlirLlvm.${name}`, (resource?: unknown) =>
      reportingFailure(() => run(resource instanceof vscode.Uri ? resource : undefined)),
    ),
  );
}

/** VS Code would report a failure too, but it would follow links in the message. */
export async function reportingFailure(run: () => unknown): Promise<void> {
  try {
    await run();
  } catch (error) {
    if (!(error instanceof vscode.CancellationError)) showError(messageOf(error));
  }
}

/** Returns the editor of the MLIR source that a command is meant for. */
export function sourceEditor(resource?: vscode.Uri): vscode.TextEditor {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const editor = [activeTextEditor, ...visibleTextEditors].find(
    (it) =>
      isSource(it?.document) && (!resource || it.document.uri.toString() === resource.toString()),
  );
  if (!editor) throw new Error('Open an MLIR file first.');
  requireReadable(editor.document);
  return editor;
}
