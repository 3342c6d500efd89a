import type * as vscode from 'vscode';
import { registerBytecode } from './bytecode';
import { registerCodeLens } from './codeLens';
import { registerChooseTarget } from './commands/chooseTarget';
import { registerCommand } from './commands/command';
import { registerCopy } from './commands/copyLlvmIr';
import { registerImport } from './commands/importLlvmIr';
import { registerOpenProjectFile } from './commands/openProjectFile';
import { registerReduce } from './commands/reduce';
import { registerShowExplanation } from './commands/showExplanation';
import { registerPreviewCommands } from './commands/showPreview';
import { registerShowTestOutput } from './commands/showTest';
import { registerTranslateToFile } from './commands/translateToFile';
import { registerUpdateChecks } from './commands/updateChecks';
import { registerExplain } from './explain';
import { registerControlFlow } from './graph/panel';
import { registerCompare } from './passes/compare';
import { registerPasses } from './passes/passes';
import { registerDefinition } from './preview/definition';
import { registerHeader } from './preview/header';
import { registerLinking } from './preview/linking';
import { Previews } from './preview/previews';
import { registerStaleMarks } from './preview/stale';
import { registerSummary } from './preview/summary';
import { offerPtxas } from './ptxas';
import { registerRun } from './run/commands';
import { Server } from './server/server';
import { registerStatus } from './status';
import { warnOfUpstreamServer } from './upstreamExtension';
import { Versions } from './versions';
import { registerWelcome } from './welcome';

let activeServer: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = (activeServer = new Server(context));

  const previews = new Previews(context, server);
  registerLinking(context, previews);
  registerDefinition(context, previews);
  registerHeader(context, previews);
  registerSummary(context, previews);
  registerStaleMarks(context, previews);

  registerPreviewCommands(context, server, previews);
  registerShowTestOutput(context, server, previews);
  registerTranslateToFile(context, server);
  registerCopy(context, server);
  registerBytecode(context, server);
  registerImport(context, server);
  registerChooseTarget(context, server);
  registerOpenProjectFile(context);
  registerCommand(context, 'restartServer', () => server.restart());
  registerCommand(context, 'showLog', () => server.log.show());

  registerPasses(context, server, previews);
  registerCompare(context, server);
  registerExplain(context, server, previews);
  registerShowExplanation(context, server, previews);
  registerControlFlow(context, server);
  registerReduce(context, server);
  registerUpdateChecks(context, server);
  registerRun(context, server);
  registerCodeLens(context, server);
  registerStatus(context, server, previews);
  new Versions(context, server, previews);
  offerPtxas(context, server);
  warnOfUpstreamServer(context);
  registerWelcome(context);
}

export async function deactivate(): Promise<void> {
  await activeServer?.stop();
}
