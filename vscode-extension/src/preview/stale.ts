// While the source does not translate, the pane keeps its last good text, dimmed.

import * as vscode from 'vscode';
import { toRange } from '../convert';
import { describeError, literal } from '../text';
import type { Preview } from './preview';
import type { Previews } from './previews';

/** Names what is in the way, and leads to where it can be put right. */
export function staleNotice({
  translation,
  source,
  sourceEditors,
  uri,
}: Preview): vscode.Command | undefined {
  const { error, text } = translation;
  if (!error) return undefined;
  const tooltip = describeError(error);
  const title = `$(warning)\u00a0${text ? 'Stale' : 'No output'}: ${literal(tooltip.replace(/\s+/g, ' '))}`;
  if (error.reason === 'no-target') return { title, tooltip, command: 'mlirLlvm.chooseTarget' };
  if (error.reason === 'no-function')
    return { title, tooltip, command: 'mlirLlvm.preview.toggleScope', arguments: [uri] };
  if (error.reason === 'interrupted')
    return {
      title: `${title}. Click to try again`,
      tooltip,
      command: 'mlirLlvm.preview.refresh',
      arguments: [uri],
    };
  if (!error.range) return { title, tooltip, command: 'mlirLlvm.showLog' };
  const options = { selection: toRange(error.range), viewColumn: sourceEditors[0]?.viewColumn };
  return { title, tooltip, command: 'vscode.open', arguments: [source.uri, options] };
}

export function registerStaleMarks(context: vscode.ExtensionContext, previews: Previews): void {
  const dimmed = vscode.window.createTextEditorDecorationType({ opacity: '0.55' });

  function update(): void {
    for (const { panes, translation } of previews.visible)
      for (const pane of panes) {
        const everything = new vscode.Range(0, 0, pane.document.lineCount, 0);
        pane.setDecorations(dimmed, translation.stale ? [everything] : []);
      }
  }

  context.subscriptions.push(
    dimmed,
    previews.onDidUpdate(update),
    vscode.window.onDidChangeVisibleTextEditors(update),
  );
}
