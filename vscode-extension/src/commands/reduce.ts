import * as vscode from 'vscode';
import { withProgress } from '../progress';
import { reduceRequest } from '../protocol';
import type { Server } from '../server/server';
import { reportingFailure } from './command';

/** The server's code action on a diagnostic. Its result opens as an untitled document. */
export function registerReduce(context: vscode.ExtensionContext, server: Server): void {
  context.subscriptions.push(
    server.onDidRequestReduction((params) =>
      reportingFailure(async () => {
        const client = await server.connection();
        const { text } = await withProgress('Reducing to a test', (token) =>
          client.sendRequest(reduceRequest, params, token),
        );
        await vscode.window.showTextDocument(
          await vscode.workspace.openTextDocument({ language: 'mlir', content: text }),
        );
      }),
    ),
  );
}
