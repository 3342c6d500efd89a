import path from 'node:path';
import * as vscode from 'vscode';
import { registerCommand, reportingFailure, sourceEditor } from '../commands/command';
import { toPlace } from '../convert';
import { showInformation } from '../notify';
import type { Previews } from '../preview/previews';
import { withProgress } from '../progress';
import { type Dump, type Fate, type LogLine, passOriginRequest } from '../protocol';
import type { Server } from '../server/server';
import { changeScheme } from '../sources';
import { messageOf } from '../text';
import { Changes, sideOf } from './changes';
import { logParams, looksLikeLog, PassLog } from './log';
import { type Entry, PassTree } from './tree';

/** The Passes view and its commands. */
export function registerPasses(
  context: vscode.ExtensionContext,
  server: Server,
  previews: Previews,
): void {
  const log = new PassLog(server);
  const changes = new Changes(server, log);
  const tree = new PassTree(log);
  const view = vscode.window.createTreeView('mlirLlvm.passes', { treeDataProvider: tree });
  let current = 0;
  let hasBeenShown = false;

  async function showChange(dump: Dump, line?: number): Promise<void> {
    current = dump.number;
    await changes.show(dump, line);
    if (view.visible && tree.dumps.includes(dump)) await view.reveal(dump);
  }

  async function open(entry: Entry): Promise<void> {
    if ('number' in entry) return showChange(entry);
    const document = vscode.workspace.textDocuments.find(({ uri }) => log.is(uri));
    const dump = tree.getParent(entry);
    if (document) {
      const selection = new vscode.Range(entry.line, 0, entry.line, 0);
      await vscode.window.showTextDocument(document, { selection });
    } else if (dump) await showChange(dump);
  }

  async function step(direction: 1 | -1): Promise<void> {
    const from = sideOf(vscode.window.activeTextEditor?.document.uri)?.dump ?? current;
    const ahead = tree.dumps.filter(({ number }) => (number - from) * direction > 0);
    const next = ahead.at(direction > 0 ? 0 : -1);
    if (next) await showChange(next);
    else showInformation(`No ${direction > 0 ? 'later' : 'earlier'} pass changed anything.`);
  }

  async function showOrigin(): Promise<void> {
    const { document, selection } = sourceEditor();
    const change = sideOf(document.uri);
    const uri = change ? vscode.Uri.parse(change.log) : document.uri;
    const { line } = selection.active;
    // A side of a change has a header above what the server sent.
    const place: LogLine = change
      ? { line: line - 1, dump: change.dump, side: change.side }
      : { line };
    if (!log.is(uri) || document.isDirty) await log.open(uri);
    const client = await server.connection();
    const origin = await withProgress('Tracing the op back', (token) =>
      client.sendRequest(passOriginRequest, { ...logParams(uri), ...place }, token),
    );
    const dump = log.dumps[origin.dump - 1];
    if (!dump) return;
    await showChange(dump, origin.line);
    showInformation(
      dump.changedBy
        ? `This op was introduced by ${dump.changedBy}.`
        : `This op is already in dump ${dump.number}, the first that shows its code.`,
    );
  }

  /** At the pane's level, if that optimizes. */
  function runLlvm(resource?: vscode.Uri): Promise<Fate | undefined> {
    const { document, selection } = sourceEditor(resource);
    const level = previews.of(document.uri)?.view.optLevel;
    return log.openLlvm({
      ...toPlace(document, selection.active),
      optLevel: level === 0 ? undefined : level,
    });
  }

  async function showLlvmPasses(resource?: vscode.Uri): Promise<void> {
    if (!(await runLlvm(resource))) return;
    const [first] = tree.dumps;
    if (first) await view.reveal(first, { select: false });
    else showInformation("None of LLVM's passes changes this function.");
  }

  async function showFate(resource?: vscode.Uri): Promise<void> {
    const fate = await runLlvm(resource);
    if (!fate) return;
    const dump = log.dumps[fate.dump - 1];
    if (dump) await showChange(dump, fate.lineAfter);
    showInformation(fate.message);
  }

  async function openFromDisk(resource?: vscode.Uri): Promise<void> {
    const [uri] = resource
      ? [resource]
      : ((await vscode.window.showOpenDialog({ openLabel: 'Open Pass Log' })) ?? []);
    if (!uri) return;
    await log.open(uri);
    await vscode.commands.executeCommand('mlirLlvm.passes.focus');
  }

  /** Nobody asked for it, so a failure is only logged. */
  function follow(document: vscode.TextDocument | undefined, again = false): void {
    if (!document || document.uri.scheme === changeScheme || !looksLikeLog(document)) return;
    if (log.llvm && log.uri?.toString() === document.uri.toString()) return;
    if (again ? log.is(document.uri) && !document.isDirty : !log.is(document.uri))
      log.open(document.uri).catch((error: unknown) => server.log.debug(messageOf(error)));
  }

  context.subscriptions.push(
    view,
    vscode.workspace.registerTextDocumentContentProvider(changeScheme, changes),
    vscode.commands.registerCommand('mlirLlvm.passes.open', (entry: Entry) =>
      reportingFailure(() => open(entry)),
    ),
    vscode.window.onDidChangeActiveTextEditor((editor) => follow(editor?.document)),
    // The compiler has written it again.
    server.onDidSync((document) => follow(document, true)),
    vscode.workspace.onDidSaveTextDocument((document) => follow(document, true)),
    log.onDidChange(() => {
      // It starts out folded, where nobody would look.
      const [first] = tree.dumps;
      if (first && !hasBeenShown) void view.reveal(first, { select: false });
      hasBeenShown = true;
      view.description = log.llvm
        ? `LLVM -O${log.llvm.params.optLevel ?? 2} on @${log.llvm.name}`
        : `${path.basename(log.uri?.path ?? '')}${log.findings ? '' : ' (checking)'}`;
    }),
  );
  registerCommand(context, 'openPassLog', openFromDisk);
  registerCommand(context, 'whichPass', showOrigin);
  registerCommand(context, 'showLlvmPasses', showLlvmPasses);
  registerCommand(context, 'whatHappened', showFate);
  registerCommand(context, 'passes.next', () => step(1));
  registerCommand(context, 'passes.previous', () => step(-1));
  registerCommand(context, 'passes.showAll', () => tree.showAll(true));
  registerCommand(context, 'passes.showChanged', () => tree.showAll(false));
  registerCommand(context, 'passes.reload', () =>
    log.llvm ? log.openLlvm(log.llvm.params) : log.uri && log.open(log.uri),
  );
  follow(vscode.window.activeTextEditor?.document);
}
