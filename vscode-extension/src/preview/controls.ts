// The pane's state and controls as a menu, for when its title bar does not show them.

import * as vscode from 'vscode';
import { literal } from '../text';
import { controlsOf, warningsOf } from './header';
import type { Preview } from './preview';

type Row = vscode.QuickPickItem & { action?: Omit<vscode.Command, 'title'> };

function rowOf(action: vscode.Command): Row {
  return { label: action.title, action };
}

function controlRows(preview: Preview): Row[] {
  if (preview.showsTest) return controlsOf(preview).map(rowOf);
  const [output, optimization, scope] = controlsOf(preview);
  return [
    { label: '$(chip) Output', description: output?.title, action: output },
    { label: '$(dashboard) Optimization', description: optimization?.title, action: optimization },
    { label: '$(symbol-function) Scope', description: scope?.title, action: scope },
    {
      label: '$(filter) Debug metadata',
      description: preview.view.hideDebugInfo ? 'Hidden' : 'Shown',
      action: { command: 'mlirLlvm.preview.toggleDebugInfo' },
    },
  ];
}

export async function showControls(preview: Preview): Promise<void> {
  const { translation, sourceName } = preview;
  const rows: Row[] = [
    ...warningsOf(preview).map(rowOf),
    ...controlRows(preview),
    ...translation.notes.map((note) => ({
      label: `$(info) ${literal(note)}`,
      action: { command: 'mlirLlvm.preview.showNotes' },
    })),
  ];
  const row = await vscode.window.showQuickPick(rows, { title: `Preview of ${sourceName}` });
  if (row?.action)
    await vscode.commands.executeCommand(
      row.action.command,
      ...((row.action.arguments ?? []) as unknown[]),
    );
}
