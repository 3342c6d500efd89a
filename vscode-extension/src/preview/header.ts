// A row of code lenses above the pane's first line: what is shown, and what there is to say about
// it. The row is always there, so the text does not jump when a remark comes or goes.

import * as vscode from 'vscode';
import { literal } from '../text';
import { type Preview, previewScheme } from './preview';
import type { Previews } from './previews';
import { commandToShow, staleNotice } from './stale';

export function registerHeader(context: vscode.ExtensionContext, previews: Previews): void {
  const changed = new vscode.EventEmitter<void>();
  const top = new vscode.Range(0, 0, 0, 0);
  context.subscriptions.push(
    previews.onDidUpdate(() => changed.fire()),
    vscode.languages.registerCodeLensProvider(
      { scheme: previewScheme },
      {
        onDidChangeCodeLenses: changed.event,
        provideCodeLenses({ uri }) {
          const preview = previews.of(uri);
          return preview && header(preview).map((command) => new vscode.CodeLens(top, command));
        },
      },
    ),
  );
}

/** The row may be wider than the pane, so what matters most comes first. */
function header(preview: Preview): vscode.Command[] {
  return [...warningsOf(preview), ...controlsOf(preview), ...notesOf(preview)];
}

/** Each says what is chosen, and changes it. */
export function controlsOf({ view, translation }: Preview): vscode.Command[] {
  const control = (title: string, command: string) => ({
    title,
    command: `mlirLlvm.preview.${command}`,
  });
  const { name } = translation;
  const shownFunction = name ? literal(`Function @${name}`) : 'Function';
  return [
    control(view.emit === 'asm' ? 'Assembly' : 'LLVM IR', 'toggleAssembly'),
    control(
      view.optLevel === undefined ? 'No optimization' : `-O${view.optLevel}`,
      'chooseOptLevel',
    ),
    control(view.scope === 'function' ? shownFunction : 'Whole module', 'toggleScope'),
    ...(view.hideDebugInfo ? [control('Debug metadata hidden', 'toggleDebugInfo')] : []),
  ];
}

/** Why the listing is not all of the source as it is now. Each leads to the cause. */
export function warningsOf(preview: Preview): vscode.Command[] {
  const stale = staleNotice(preview);
  if (stale) return [stale];
  const { gaps = [] } = preview.translation;
  if (!gaps[0]) return [];
  return [
    {
      title: `$(warning)\u00a0${gaps.length} left out`,
      tooltip: gaps.map(({ message }) => message).join('\n'),
      ...commandToShow(preview, gaps[0].range),
    },
  ];
}

function notesOf({ translation: { notes, stale } }: Preview): vscode.Command[] {
  if (!notes[0] || stale) return [];
  const text = notes.length > 1 ? `${notes.length} notes` : literal(notes[0]);
  const command = 'mlirLlvm.preview.showNotes';
  return [{ title: `$(info)\u00a0${text}`, tooltip: notes.join('\n'), command }];
}
