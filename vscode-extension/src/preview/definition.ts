import * as vscode from 'vscode';
import { toRange } from '../convert';
import { tabsOf } from '../tabs';
import { atTargetLine } from './mappings';
import { previewScheme } from './preview';
import type { Previews } from './previews';

interface Jump {
  op: vscode.Location;
  /** The column in which the source is already open, perhaps behind another tab. */
  home: vscode.ViewColumn;
}

/** "Go to Definition" on a line of the pane leads to the op that produced it. */
export function registerDefinition(context: vscode.ExtensionContext, previews: Previews): void {
  let offered: Jump | undefined;

  function provideDefinition({ uri }: vscode.TextDocument, { line }: vscode.Position) {
    const preview = previews.of(uri);
    const [mapping] = atTargetLine(preview?.mappings ?? [], line);
    if (!preview || !mapping) return undefined;
    const op = new vscode.Location(preview.source.uri, toRange(mapping.source));
    const home = preview.sourceEditors[0]?.viewColumn ?? tabsOf(op.uri)[0]?.group.viewColumn;
    offered = home && { op, home };
    return op;
  }

  context.subscriptions.push(
    vscode.languages.registerDefinitionProvider({ scheme: previewScheme }, { provideDefinition }),
    vscode.window.onDidChangeActiveTextEditor(async (editor) => {
      if (!editor) return;
      const jump = offered;
      offered = undefined;
      const isSource = editor.document.uri.toString() === jump?.op.uri.toString();
      if (isSource && editor.viewColumn !== jump.home) await redirect(editor.viewColumn, jump);
    }),
  );
}

/** VS Code opens a definition in the focused column: a second copy of the source, over the pane. */
async function redirect(column: vscode.ViewColumn | undefined, { op, home }: Jump): Promise<void> {
  const selection = new vscode.Range(op.range.start, op.range.start);
  await vscode.window.showTextDocument(op.uri, { viewColumn: home, selection });
  const copies = tabsOf(op.uri).filter(({ group }) => group.viewColumn === column);
  await vscode.window.tabGroups.close(copies, true);
}
