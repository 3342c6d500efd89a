// The commands that open the preview, and its controls.

import * as vscode from 'vscode';
import { toPosition } from '../convert';
import { showInformation } from '../notify';
import { showControls } from '../preview/controls';
import type { Preview } from '../preview/preview';
import type { Previews } from '../preview/previews';
import type { OptLevel, TranslateParams, View } from '../protocol';
import type { Server } from '../server/server';
import { askForTarget } from './chooseTarget';
import { registerCommand, reportingFailure, sourceEditor } from './command';

const optLevels: (vscode.QuickPickItem & { optLevel?: OptLevel })[] = [
  { label: 'No optimization', description: 'exactly as translated' },
  { label: '-O0', description: 'only the passes that must run', optLevel: 0 },
  { label: '-O1', optLevel: 1 },
  { label: '-O2', optLevel: 2 },
  { label: '-O3', optLevel: 3 },
];

export function registerPreviewCommands(
  context: vscode.ExtensionContext,
  server: Server,
  previews: Previews,
): void {
  /** Asks only in answer to a command, never because of typing. */
  async function askForMissingTarget({ translation }: Preview): Promise<void> {
    if (translation.error?.reason === 'no-target') await askForTarget(server);
  }

  async function change(preview: Preview, view: View): Promise<void> {
    await previews.change(preview, view);
    await askForMissingTarget(preview);
  }

  async function show(resource: vscode.Uri | undefined, view: View): Promise<void> {
    const existing = resource ? previews.of(resource) : previews.active;
    if (existing?.panes.length) await change(existing, view);
    else await askForMissingTarget(await previews.open(sourceEditor(resource), view));
  }

  /** The preview follows the cursor, so a request for some place moves the cursor there. */
  async function showPlace({ textDocument, position, ...view }: TranslateParams): Promise<void> {
    const editor = sourceEditor(vscode.Uri.parse(textDocument.uri));
    const cursor = position ? toPosition(position) : editor.selection.active;
    if (!editor.selection.contains(cursor)) editor.selection = new vscode.Selection(cursor, cursor);
    await askForMissingTarget(await previews.open(editor, { emit: 'llvm', ...view }));
  }

  function registerControl(name: string, run: (preview: Preview) => unknown): void {
    registerCommand(context, `preview.${name}`, () => {
      const [preview] = previews.visible;
      return preview && run(preview);
    });
  }

  registerCommand(context, 'showLlvmIr', (resource) => show(resource, { emit: 'llvm' }));
  registerCommand(context, 'showAssembly', (resource) => show(resource, { emit: 'asm' }));
  registerControl('toggleAssembly', (it) =>
    change(it, { emit: it.view.emit === 'asm' ? 'llvm' : 'asm' }),
  );
  registerControl('toggleScope', (it) =>
    change(it, { scope: it.view.scope === 'module' ? 'function' : 'module' }),
  );
  registerControl('toggleDebugInfo', (it) => change(it, { hideDebugInfo: !it.view.hideDebugInfo }));
  registerControl('chooseOptLevel', async (it) => {
    const choice = await vscode.window.showQuickPick(optLevels, { title: 'Optimization level' });
    if (choice) await change(it, { optLevel: choice.optLevel });
  });
  registerControl('showControls', showControls);
  registerControl('refresh', (it) => change(it, {}));
  registerControl('showNotes', ({ translation }) => {
    for (const note of translation.notes) showInformation(note);
  });

  function offerControls(): void {
    const [preview] = previews.visible;
    void vscode.commands.executeCommand('setContext', 'mlirLlvm.hasPreview', !!preview);
    void vscode.commands.executeCommand('setContext', 'mlirLlvm.showsTest', !!preview?.showsTest);
  }
  context.subscriptions.push(
    server.onDidRequestPreview((params) => reportingFailure(() => showPlace(params))),
    previews.onDidUpdate(offerControls),
    vscode.window.onDidChangeVisibleTextEditors(offerControls),
  );
}
