import * as vscode from 'vscode';
import { State } from 'vscode-languageclient/node';
import { toPlace } from './convert';
import type { Previews } from './preview/previews';
import { type Target, targetRequest } from './protocol';
import type { Server } from './server/server';
import { isSource } from './sources';
import { literal, messageOf } from './text';

type Status = Pick<vscode.StatusBarItem, 'text' | 'tooltip' | 'command'>;

const starting: Status = {
  text: '$(loading~spin) MLIR server starting',
  tooltip: 'Show the log',
  command: 'mlirLlvm.showLog',
};
const stopped: Status = {
  text: '$(error) MLIR server stopped',
  tooltip: 'Restart the server',
  command: 'mlirLlvm.restartServer',
};

const origins: Record<Target['origin'], string> = {
  module: 'The module names this target.',
  settings: 'This target comes from the settings.',
  none: 'With no target there is no assembly, and inline assembly is not fully checked.',
};

function running({ triple, cpu, origin, projectFile }: Target): Status {
  const source = projectFile ? 'project' : origin;
  return {
    text: `$(chip) ${literal([triple, cpu].filter(Boolean).join(' · ') || 'No target')}${triple ? ` (${source})` : ''}`,
    tooltip: `The MLIR server is running. ${projectFile ? `This target comes from ${literal(projectFile)}.` : origins[origin]}`,
    command: 'mlirLlvm.chooseTarget',
  };
}

/** Shows the target under the cursor while the server runs, and the server's state otherwise. */
export function registerStatus(
  context: vscode.ExtensionContext,
  server: Server,
  previews: Previews,
): void {
  // Its priority keeps it left of the version, whichever of them is shown first.
  const item = vscode.window.createStatusBarItem('target', vscode.StatusBarAlignment.Right, 1);
  item.name = 'MLIR Target';
  let latestUpdate = 0;

  async function currentStatus(): Promise<Status | undefined> {
    const editor = previews.active?.sourceEditors[0] ?? vscode.window.activeTextEditor;
    if (!isSource(editor?.document)) return undefined;
    if (server.state === State.Starting) return starting;
    if (server.state !== State.Running) return stopped;
    const client = await server.connection();
    return running(
      await client.sendRequest(targetRequest, toPlace(editor.document, editor.selection.active)),
    );
  }

  async function update(): Promise<void> {
    const thisUpdate = ++latestUpdate;
    try {
      const status = await currentStatus();
      if (thisUpdate !== latestUpdate) return;
      if (status) Object.assign(item, status).show();
      else item.hide();
    } catch (error) {
      // The server is going away, or has yet to hear of the document. Either brings another update.
      server.log.debug(messageOf(error));
    }
  }

  context.subscriptions.push(
    item,
    server.onDidChangeState(update),
    server.onDidSync(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.window.onDidChangeTextEditorSelection(update),
  );
  void update();
}
