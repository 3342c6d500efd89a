import * as vscode from 'vscode';
import { header } from './header';
import type { Previews } from './previews';

const longestText = 80;
const warningBackground = new vscode.ThemeColor('statusBarItem.warningBackground');

/** Repeats the pane's header in the status bar, since the header scrolls out of sight. */
export function registerSummary(context: vscode.ExtensionContext, previews: Previews): void {
  const item = vscode.window.createStatusBarItem('preview', vscode.StatusBarAlignment.Left);
  item.name = 'MLIR Preview';

  function update(): void {
    const preview = previews.visible.find((it) => it === previews.active) ?? previews.visible[0];
    if (!preview) {
      item.hide();
      return;
    }
    const parts = header(preview);
    const text = parts.map(({ title }) => title).join(' · ');
    const remarks = parts.filter(({ tooltip }) => tooltip);
    item.text = text.length > longestText ? `${text.slice(0, longestText)}…` : text;
    item.tooltip = remarks.map(({ tooltip }) => tooltip).join('\n');
    item.command = remarks[0];
    item.backgroundColor = preview.translation.stale ? warningBackground : undefined;
    item.show();
  }

  context.subscriptions.push(
    item,
    previews.onDidUpdate(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.window.onDidChangeVisibleTextEditors(update),
  );
}
