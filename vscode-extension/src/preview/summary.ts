import * as vscode from 'vscode';
import { controlsOf, warningsOf } from './header';
import type { Previews } from './previews';
import { isStale } from './stale';

const longestWarning = 40;
const warningBackground = new vscode.ThemeColor('statusBarItem.warningBackground');

/** Repeats the pane's header in the status bar, since the header scrolls out of sight. */
export function registerSummary(context: vscode.ExtensionContext, previews: Previews): void {
  const item = vscode.window.createStatusBarItem('preview', vscode.StatusBarAlignment.Left);
  item.name = 'MLIR Preview';
  item.command = 'mlirLlvm.preview.showControls';

  function update(): void {
    const [preview] = previews.visible;
    if (!preview) {
      item.hide();
      return;
    }
    const warnings = warningsOf(preview);
    const titles = [...controlsOf(preview), ...warnings].map(({ title }) =>
      title.length > longestWarning ? `${title.slice(0, longestWarning)}…` : title,
    );
    item.text = `$(open-preview) ${titles.join(' · ')}`;
    item.tooltip = [
      `The preview of ${preview.sourceName}. Click for its controls.`,
      ...warnings.map(({ tooltip }) => tooltip),
    ].join('\n');
    item.backgroundColor = isStale(preview.translation) ? warningBackground : undefined;
    item.show();
  }

  context.subscriptions.push(
    item,
    previews.onDidUpdate(update),
    vscode.window.onDidChangeVisibleTextEditors(update),
  );
}
