// While the source does not translate, the pane keeps its last good text, dimmed.

import * as vscode from 'vscode';
import type { Range } from 'vscode-languageclient';
import { toRange } from '../convert';
import type { Translation } from '../protocol';
import { tabsOf } from '../tabs';
import { describeError, literal } from '../text';
import type { Preview } from './preview';
import type { Previews } from './previews';

/** A chunk with no function has nothing to show in function scope, which is no fault. */
export function isStale({ stale, error }: Translation): boolean {
  return stale && error?.reason !== 'no-function';
}

/** Names what is in the way, and leads to where it can be put right. */
export function staleNotice(preview: Preview): vscode.Command | undefined {
  const { error, text, test } = preview.translation;
  if (!error) return undefined;
  if (error.reason === 'no-function')
    return {
      title: '$(info)\u00a0No function here',
      tooltip: 'Show the whole module',
      command: 'mlirLlvm.preview.toggleScope',
    };
  // The verdict has named the line that is skipped.
  const tooltip = error.reason === 'skipped' ? error.message : describeError(error);
  // A test's verdict stands before this, and its pane may hold what its tool has said.
  const state = error.reason === 'skipped' ? '' : text ? 'Stale: ' : test ? '' : 'No output: ';
  const title = `$(warning)\u00a0${state}${literal(tooltip.replace(/\s+/g, ' '))}`;
  if (error.reason === 'no-target') return { title, tooltip, command: 'mlirLlvm.chooseTarget' };
  if (error.reason === 'interrupted')
    return { title: `${title}. Click to try again`, tooltip, command: 'mlirLlvm.preview.refresh' };
  if (!error.range) return { title, tooltip, command: 'mlirLlvm.showLog' };
  return { title, tooltip, ...commandToShow(preview, error.range) };
}

export function commandToShow({ source, sourceEditors }: Preview, range: Range) {
  const viewColumn = sourceEditors[0]?.viewColumn ?? tabsOf(source.uri)[0]?.group.viewColumn;
  return {
    command: 'vscode.open',
    arguments: [source.uri, { selection: toRange(range), viewColumn }],
  };
}

export function registerStaleMarks(context: vscode.ExtensionContext, previews: Previews): void {
  const dimmed = vscode.window.createTextEditorDecorationType({ opacity: '0.55' });

  function update(): void {
    for (const { panes, translation, isRunningTest } of previews.visible)
      for (const pane of panes) {
        const everything = new vscode.Range(0, 0, pane.document.lineCount, 0);
        const isOld = isRunningTest || (translation.stale && !!translation.text);
        pane.setDecorations(dimmed, isOld ? [everything] : []);
      }
  }

  context.subscriptions.push(
    dimmed,
    previews.onDidUpdate(update),
    vscode.window.onDidChangeVisibleTextEditors(update),
  );
}
