import * as vscode from 'vscode';
import { ExecuteCommandRequest } from 'vscode-languageclient/node';
import { registerCommand, reportingFailure, sourceEditor } from '../commands/command';
import { toPlace } from '../convert';
import { withProgress } from '../progress';
import type { Place } from '../protocol';
import type { Server } from '../server/server';
import { askForArguments } from './form';
import { runInputsRequest, runRequest, stopCommand } from './protocol';
import { type Argument, rememberedTexts } from './remembered';
import { RunView } from './view';

/** Run Function and its kin. The arguments of each function are remembered with the workspace. */
export function registerRun(context: vscode.ExtensionContext, server: Server): void {
  const view = new RunView(context, server);

  /** The form is shown if it is wanted, or if the function's parameters are new. */
  async function run(place: Place, wantsForm = false): Promise<void> {
    const client = await server.connection();
    const { function: name, inputs } = await withProgress('Preparing the run', (token) =>
      client.sendRequest(runInputsRequest, place, token),
    );
    const { uri } = place.textDocument;
    const key = `arguments of @${name} in ${uri}`;
    const last = context.workspaceState.get<Argument[]>(key, []);
    const kept = rememberedTexts(inputs, last);
    let all: Argument[] | undefined = inputs.map((it, index) => ({
      ...it,
      text: kept[index] ?? '',
    }));
    if (wantsForm || kept.includes(undefined)) all = await askForArguments(name, all);
    if (!all) return;
    view.expect(uri, name);
    await client.sendRequest(runRequest, { ...place, arguments: all.map(({ text }) => text) });
    await context.workspaceState.update(key, all);
  }

  /** Without a position, it stops all the document's runs. */
  async function stop(place: Place): Promise<void> {
    const client = await server.connection();
    await client.sendRequest(ExecuteCommandRequest.type, {
      command: stopCommand,
      arguments: [place],
    });
  }

  function cursorIn(resource?: vscode.Uri): Place {
    const { document, selection } = sourceEditor(resource);
    return toPlace(document, selection.active);
  }

  context.subscriptions.push(
    server.onDidRequestRun((place) => reportingFailure(() => run(place))),
    vscode.commands.registerCommand('mlirLlvm.run.askForArguments', (place: Place) =>
      reportingFailure(() => run(place, true)),
    ),
  );
  registerCommand(context, 'runFunction', (resource) => run(cursorIn(resource)));
  registerCommand(context, 'runWithArguments', (resource) => run(cursorIn(resource), true));
  registerCommand(context, 'stopRunning', (resource) =>
    stop({ textDocument: cursorIn(resource).textDocument }),
  );
}
