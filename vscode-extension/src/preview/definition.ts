import * as vscode from 'vscode';
import { toRange } from '../convert';
import { atTargetLine } from './mappings';
import { previewScheme } from './preview';
import type { Previews } from './previews';

interface Jump {
  op: vscode.Range;
  /** Where the source was already on the screen. */
  home: vscode.TextEditor;
}

/** "Go to Definition" on a line of the pane leads to the op that produced it. */
export function registerDefinition(context: vscode.ExtensionContext, previews: Previews): void {
  let offered: Jump | undefined;

  function provideDefinition({ uri }: vscode.TextDocument, { line }: vscode.Position) {
    const preview = previews.of(uri);
    const [mapping] = atTargetLine(preview?.mappings ?? [], line);
    if (!preview || !mapping) return undefined;
    const op = toRange(mapping.source);
    const [home] = preview.sourceEditors;
    offered = home && { op, home };
    return new vscode.Location(preview.source.uri, op);
  }

  context.subscriptions.push(
    vscode.languages.registerDefinitionProvider({ scheme: previewScheme }, { provideDefinition }),
    vscode.window.onDidChangeActiveTextEditor(async (editor) => {
      if (!editor) return;
      const jump = offered;
      offered = undefined;
      if (editor.document === jump?.home.document && editor.viewColumn !== jump.home.viewColumn)
        await redirect(editor, jump);
    }),
  );
}

/** VS Code opens a definition in the focused column: a second copy of the source, over the pane. */
async function redirect(copy: vscode.TextEditor, { op, home }: Jump): Promise<void> {
  const { tabGroups } = vscode.window;
  const selection = new vscode.Range(op.start, op.start);
  await vscode.window.showTextDocument(home.document, { viewColumn: home.viewColumn, selection });
  const tab = tabGroups.all.find(({ viewColumn }) => viewColumn === copy.viewColumn)?.activeTab;
  if (tab?.input instanceof vscode.TabInputText && tab.input.uri.scheme !== previewScheme)
    await tabGroups.close(tab, true);
}
