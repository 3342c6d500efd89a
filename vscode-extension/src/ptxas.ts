import * as vscode from 'vscode';
import which from 'which';
import { toPlace } from './convert';
import { showInformation } from './notify';
import { targetRequest } from './protocol';
import type { Server } from './server/server';
import { setting } from './settings';
import { isSource } from './sources';
import { messageOf } from './text';

const offeredKey = 'offeredPtxas';

/** Asks once, at the first file with inline PTX, whether the `ptxas` on PATH may judge it. */
export function offerPtxas(context: vscode.ExtensionContext, server: Server): void {
  const seen = new WeakSet<vscode.TextDocument>();
  const isSettled = () => setting('ptxas') || context.globalState.get(offeredKey);

  async function consider(document: vscode.TextDocument): Promise<void> {
    if (!isSource(document) || isSettled() || seen.has(document)) return;
    seen.add(document);
    const statement = document.getText().indexOf('llvm.inline_asm');
    if (statement < 0 || !(await which('ptxas', { nothrow: true }))) return;
    const client = await server.connection();
    const { triple } = await client.sendRequest(
      targetRequest,
      toPlace(document, document.positionAt(statement)),
    );
    if (!triple?.startsWith('nvptx') || isSettled()) return;

    void context.globalState.update(offeredKey, true);
    showInformation('LLVM cannot check inline PTX, but the ptxas on your PATH can.', {
      'Use ptxas': () =>
        vscode.workspace
          .getConfiguration('mlirLlvm')
          .update('ptxas', 'ptxas', vscode.ConfigurationTarget.Global),
    });
  }

  context.subscriptions.push(
    server.onDidSync((document) =>
      consider(document).catch((error: unknown) => server.log.debug(messageOf(error))),
    ),
  );
}
