// Runs the dumps of a log, to find the pass after which the program gives a different result.

import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { WorkDoneProgress } from 'vscode-languageclient/node';
import { registerCommand, reportingFailure } from '../commands/command';
import { showError, showInformation } from '../notify';
import { argumentSyntax } from '../run/form';
import { type Bisection, type BisectionInputs, bisectRequest } from '../run/protocol';
import type { Server } from '../server/server';
import { literal, messageOf } from '../text';
import { logParams, type PassReader, type PassSource } from './log';

export function registerBisect(
  context: vscode.ExtensionContext,
  server: Server,
  reader: PassReader,
  showChange: (source: PassSource, dump: number) => Promise<void>,
): void {
  const output = vscode.window.createOutputChannel('MLIR Bisect');
  const keyOf = ({ uri }: PassSource) => `inputs of ${uri}`;
  const inputsOf = (log: PassSource) => context.workspaceState.get<BisectionInputs>(keyOf(log), {});

  async function search(log: PassSource): Promise<Bisection> {
    const client = await server.connection();
    const options = {
      title: 'Running the dumps',
      location: vscode.ProgressLocation.Notification,
      cancellable: true,
    };
    return vscode.window.withProgress(options, async (progress, token) => {
      const workDoneToken = randomUUID();
      let shown = 0;
      const listener = client.onProgress(WorkDoneProgress.type, workDoneToken, (news) => {
        if (news.kind !== 'report') return;
        const { message = '', percentage = shown } = news;
        progress.report({ message: literal(message), increment: percentage - shown });
        shown = percentage;
      });
      try {
        const params = { ...logParams(log), ...inputsOf(log), workDoneToken };
        return await client.sendRequest(bisectRequest, params, token);
      } catch (error) {
        throw token.isCancellationRequested ? new vscode.CancellationError() : error;
      } finally {
        listener.dispose();
      }
    });
  }

  async function bisect(log: PassSource): Promise<void> {
    const retry = { 'Other Inputs...': () => reportingFailure(() => askAndBisect(log)) };
    // The server searches the list that it sent last, which is then the one that the view shows.
    await reader.use(log, () => undefined);
    const found = await search(log).catch((error: unknown) => {
      if (!(error instanceof vscode.CancellationError)) showError(messageOf(error), retry);
    });
    if (!found) return;
    const { dump, title, details } = found;
    output.replace([title, ...details, ''].join('\n'));
    if (dump !== null) await showChange(log, dump);
    // A notification would run the lines together.
    output.show(true);
    showInformation(title, retry);
  }

  async function askAndBisect(log: PassSource): Promise<void> {
    const last = inputsOf(log);
    const name = await vscode.window.showInputBox({
      title: 'Function to Run',
      value: last.function,
      prompt: 'Leave it empty for @main, or the only public function.',
    });
    if (name === undefined) return;
    const list = await vscode.window.showInputBox({
      title: 'Arguments, with ; Between Them',
      value: last.arguments?.join('; '),
      prompt: `${argumentSyntax}. One that is left out is made up.`,
    });
    if (list === undefined) return;
    const texts = list.trim() ? list.split(';').map((it) => it.trim()) : [];
    await context.workspaceState.update(keyOf(log), { function: name.trim(), arguments: texts });
    await bisect(log);
  }

  context.subscriptions.push(output);
  registerCommand(context, 'passes.bisect', () => {
    if (!reader.lastLog) throw new Error('Open a pass log first.');
    return bisect(reader.lastLog);
  });
}
