// With a server of upstream's MLIR extension running beside ours, parse errors show twice.

import * as vscode from 'vscode';
import { showWarning } from './notify';

const upstreamId = 'llvm-vs-code-extensions.vscode-mlir';
const warnedKey = 'warnedOfUpstreamServer';

export function warnOfUpstreamServer(context: vscode.ExtensionContext): void {
  function check(): void {
    if (context.globalState.get(warnedKey) || !upstreamRunsServer()) return;
    void context.globalState.update(warnedKey, true);
    showWarning(
      'The "MLIR" extension also runs a language server, so errors may show twice. Disable it for this workspace, or clear mlir.server_path.',
      {
        'Show Extension': () => vscode.commands.executeCommand('extension.open', upstreamId),
        'Open Setting': () =>
          vscode.commands.executeCommand('workbench.action.openSettings', 'mlir.server_path'),
      },
    );
  }

  context.subscriptions.push(vscode.languages.onDidChangeDiagnostics(check));
  check();
}

/**
 * The upstream extension runs the server that its setting names, or one that it finds, which shows
 * only by its errors.
 */
function upstreamRunsServer(): boolean {
  if (!vscode.extensions.getExtension(upstreamId)) return false;
  if (vscode.workspace.getConfiguration('mlir').get('server_path')) return true;
  return vscode.languages
    .getDiagnostics()
    .some(([, diagnostics]) => diagnostics.some(({ source }) => source === 'mlir'));
}
