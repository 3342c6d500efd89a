import * as vscode from 'vscode';
import { ExecuteCommandRequest } from 'vscode-languageclient/node';
import { registerCommand, reportingFailure, sourceEditor } from '../commands/command';
import { toPlace } from '../convert';
import { withProgress } from '../progress';
import type { Place } from '../protocol';
import type { Server } from '../server/server';
import { type Answers, askForArguments, askForThread } from './form';
import { fittingOptions } from './launch';
import { type LaunchOptions, runInputsRequest, runRequest, stopCommand } from './protocol';
import { type Argument, rememberedTexts } from './remembered';
import { RunView } from './view';

/**
 * Registers Run Function and the related commands. Each function's arguments and launch are
 * remembered with the workspace.
 */
export function registerRun(context: vscode.ExtensionContext, server: Server): void {
  const view = new RunView(context, server);

  /** Finds the function, with the answers that it last had. */
  async function prepare(place: Place) {
    const client = await server.connection();
    const found = await withProgress('Preparing the run', (token) =>
      client.sendRequest(runInputsRequest, place, token),
    );
    const { function: name, inputs, launch: usual } = found;
    const { uri } = place.textDocument;
    const { workspaceState } = context;
    const keyOf = (part: keyof Answers) => `${part} of @${name} in ${uri}`;
    const kept = rememberedTexts(inputs, workspaceState.get<Argument[]>(keyOf('arguments'), []));
    const options = workspaceState.get<LaunchOptions>(keyOf('launch'));
    const last: Answers = {
      arguments: inputs.map((it, index) => ({ ...it, text: kept[index] ?? '' })),
      launch: fittingOptions(options ?? {}, usual),
    };
    async function start(answers: Answers): Promise<void> {
      view.expect(uri, name);
      const texts = answers.arguments.map(({ text }) => text);
      await client.sendRequest(runRequest, { ...place, arguments: texts, launch: answers.launch });
      await workspaceState.update(keyOf('arguments'), answers.arguments);
      await workspaceState.update(keyOf('launch'), answers.launch);
    }
    const isNew = kept.includes(undefined) || (usual !== null && !options);
    return { name, usual, last, isNew, start };
  }

  /** The form is shown if it is wanted, or if the function's parameters are new. */
  async function run(place: Place, wantsForm = false): Promise<void> {
    const { name, usual, last, isNew, start } = await prepare(place);
    const answers = wantsForm || isNew ? await askForArguments(name, last, usual) : last;
    if (answers) await start(answers);
  }

  async function chooseThread(place: Place): Promise<void> {
    const { name, usual, last, start } = await prepare(place);
    const shown = view.find(place.textDocument.uri, name);
    // Only a run tells how a function on the host launches its kernel.
    const { grid, block } = last.launch;
    const launch =
      shown?.launch ??
      (usual && { ...usual, grid: grid ?? usual.grid, block: block ?? usual.block });
    if (!launch) throw new Error(`@${name} is not a kernel, and no run of it has launched one.`);
    const watched = await askForThread(shown?.thread ?? '0', launch);
    if (watched) await start({ ...last, launch: { ...last.launch, ...watched } });
  }

  async function toggleCounts(place: Place): Promise<void> {
    const { last, start } = await prepare(place);
    const countsAccesses = !last.launch.countsAccesses;
    await start({ ...last, launch: { ...last.launch, countsAccesses } });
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
    vscode.commands.registerCommand('mlirLlvm.run.askForThread', (place: Place) =>
      reportingFailure(() => chooseThread(place)),
    ),
  );
  registerCommand(context, 'runFunction', (resource) => run(cursorIn(resource)));
  registerCommand(context, 'runWithArguments', (resource) => run(cursorIn(resource), true));
  registerCommand(context, 'chooseThread', (resource) => chooseThread(cursorIn(resource)));
  registerCommand(context, 'toggleAccessCounts', (resource) => toggleCounts(cursorIn(resource)));
  registerCommand(context, 'stopRunning', (resource) =>
    stop({ textDocument: cursorIn(resource).textDocument }),
  );
}
