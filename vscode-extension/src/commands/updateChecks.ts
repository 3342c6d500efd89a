import type * as vscode from 'vscode';
import { ExecuteCommandRequest } from 'vscode-languageclient/node';
import { withProgress } from '../progress';
import type { Server } from '../server/server';
import { registerCommand, sourceEditor } from './command';

/** Does for the whole file what the server's code action does for a function. The server applies the edit. */
export function registerUpdateChecks(context: vscode.ExtensionContext, server: Server): void {
  registerCommand(context, 'updateAllChecks', async (resource) => {
    const textDocument = { uri: sourceEditor(resource).document.uri.toString() };
    const client = await server.connection();
    const params = { command: 'mlirLlvm.updateChecks', arguments: [{ textDocument }] };
    await withProgress('Updating CHECK lines', (token) =>
      client.sendRequest(ExecuteCommandRequest.type, params, token),
    );
  });
}
