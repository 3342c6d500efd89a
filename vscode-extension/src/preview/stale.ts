// While the source does not translate, the pane keeps its last good text, dimmed. The error is
// named in the status bar as well as in the header, which may be scrolled out of sight.

import * as vscode from 'vscode';
import { toRange } from '../convert';
import { describeError, literal } from '../text';
import type { Preview } from './preview';
import type { Previews } from './previews';

const longestStatus = 80;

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
  if (!error.range) return { title, tooltip, command: 'mlirLlvm.showLog' };
  const options = { selection: toRange(error.range), viewColumn: sourceEditors[0]?.viewColumn };
  return { title, tooltip, command: 'vscode.open', arguments: [source.uri, options] };
}

export function registerStaleMarks(context: vscode.ExtensionContext, previews: Previews): void {
  const dimmed = vscode.window.createTextEditorDecorationType({ opacity: '0.55' });
  const status = vscode.window.createStatusBarItem('stalePreview', vscode.StatusBarAlignment.Left);
  status.name = 'MLIR Preview';
  status.backgroundColor = new vscode.ThemeColor('statusBarItem.warningBackground');

  function update(): void {
    for (const { panes, translation } of previews.visible)
      for (const pane of panes) {
        const everything = new vscode.Range(0, 0, pane.document.lineCount, 0);
        pane.setDecorations(dimmed, translation.stale ? [everything] : []);
      }

    const notice = previews.visible.map(staleNotice).find(Boolean);
    if (!notice) {
      status.hide();
      return;
    }
    const { title } = notice;
    status.text = title.length > longestStatus ? `${title.slice(0, longestStatus)}…` : title;
    status.tooltip = notice.tooltip;
    status.command = notice;
    status.show();
  }

  context.subscriptions.push(
    dimmed,
    status,
    previews.onDidUpdate(update),
    vscode.window.onDidChangeVisibleTextEditors(update),
  );
}
