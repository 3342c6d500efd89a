// A row of code lenses above the pane's first line: what is shown, and what there is to say about
// it. The row is always there, so the text does not jump when a remark comes or goes.

import * as vscode from 'vscode';
import { literal } from '../text';
import { type Preview, previewScheme } from './preview';
import type { Previews } from './previews';
import { staleNotice } from './stale';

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

export function header(preview: Preview): vscode.Command[] {
  const { view, translation, uri } = preview;
  const stale = staleNotice(preview);
  if (stale) return [stale];

  const control = (title: string, command: string) => ({
    title,
    command: `mlirLlvm.preview.${command}`,
    arguments: [uri],
  });
  const scope =
    view.scope === 'function' ? literal(`Function @${translation.name ?? ''}`) : 'Whole module';
  return [
    control(view.emit === 'asm' ? 'Assembly' : 'LLVM IR', 'toggleAssembly'),
    control(
      view.optLevel === undefined ? 'No optimization' : `-O${view.optLevel}`,
      'chooseOptLevel',
    ),
    control(scope, 'toggleScope'),
    ...(view.hideDebugInfo ? [control('Debug metadata hidden', 'toggleDebugInfo')] : []),
    ...translation.notes.map((note) => ({
      ...control(`$(info)\u00a0${literal(note)}`, 'showNotes'),
      tooltip: note,
    })),
  ];
}
