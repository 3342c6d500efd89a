import * as vscode from 'vscode';
import { registerCommand, reportingFailure, sourceEditor } from '../commands/command';
import { registerRunLineCommand } from '../commands/showTest';
import { toPlace } from '../convert';
import { showInformation } from '../notify';
import type { Previews } from '../preview/previews';
import { withProgress } from '../progress';
import { type LogFinding, type LogLine, passOriginRequest, type RunLine } from '../protocol';
import type { Server } from '../server/server';
import { changeScheme, isSource } from '../sources';
import { activeUri } from '../tabs';
import { messageOf } from '../text';
import { registerBisect } from './bisect';
import { type Change, fetchChange, headerLines } from './changes';
import { Differences, digestOf } from './differences';
import { followLogs } from './follow';
import { logParams, type PassList, PassReader, type PassSource, shownNumber } from './log';
import { isCompressed } from './recognize';
import { type Entry, PassTree } from './tree';

/** A dump, and perhaps a line of its change. */
interface DumpLine {
  dump: number;
  line?: number;
}

/** The Passes view and its commands. */
export function registerPasses(
  context: vscode.ExtensionContext,
  server: Server,
  previews: Previews,
): void {
  const reader = new PassReader(server);
  const changes = new Differences<Change>(changeScheme, ({ source, dump }) =>
    reader.use(source, (list) => fetchChange(server, list, dump)),
  );
  const tree = new PassTree(reader);
  const view = vscode.window.createTreeView('mlirLlvm.passes', { treeDataProvider: tree });
  /** The change that was opened last, from which Next goes on when no change's tab is active. */
  let lastShown: Change | undefined;
  /** The files that the user knows to be logs, by having opened them as such or been told. */
  const knownLogs = new Set<string>();

  /** Shows the change that `choose` picks from the source's current list, if it picks one. */
  async function showChange(
    source: PassSource,
    choose: (list: PassList) => Promise<DumpLine | undefined> | DumpLine | undefined,
  ): Promise<void> {
    const chosen = await reader.use(source, async (list) => {
      const place = await choose(list);
      return place && { ...place, list, difference: await fetchChange(server, list, place.dump) };
    });
    if (!chosen) return;
    const { list, dump, line, difference } = chosen;
    lastShown = { source: list.source, dump };
    // Selecting brings the view to the front, so it must not come after the user has moved on.
    await selectRow(list, dump);
    const suffix = `-${shownNumber(source, dump)}.${source.llvm ? 'll' : 'mlir'}`;
    await changes.show(
      lastShown,
      difference,
      suffix,
      line === undefined ? line : line + headerLines,
    );
  }

  /** Another list may replace this one before its row is drawn, which is no failure. */
  async function selectRow({ dumps }: PassList, dump: number): Promise<void> {
    const row = tree.dumps.find((it) => it === dumps[dump - 1]);
    if (!row || !view.visible || view.selection.includes(row)) return;
    await view.reveal(row).then(undefined, (error: unknown) => server.log.debug(messageOf(error)));
  }

  async function originOf({ source }: PassList, place: LogLine): Promise<DumpLine> {
    const client = await server.connection();
    return withProgress('Tracing the op back', (token) =>
      client.sendRequest(passOriginRequest, { ...logParams(source), ...place }, token),
    );
  }

  async function showFinding({ source, dumps }: PassList, finding: LogFinding): Promise<void> {
    const { dump, line } = finding;
    const log = vscode.Uri.parse(source.uri);
    const isFolder =
      log.scheme === 'file' &&
      ((await vscode.workspace.fs.stat(log)).type & vscode.FileType.Directory) !== 0;
    const path = dumps[dump - 1]?.file;
    const file = isFolder && path ? vscode.Uri.file(path) : log;
    // VS Code cannot show a compressed file, and a test's log is in none. The change has the op's
    // line if that pass made the op.
    if (source.test || isCompressed(file))
      return showChange(source, async (list) => {
        const origin = await originOf(list, { line }).catch(() => undefined);
        return origin?.dump === dump ? origin : { dump };
      });
    // Unlike `showTextDocument`, this opens a file that is too large for extensions.
    await vscode.commands.executeCommand('vscode.open', file, {
      selection: new vscode.Range(line, 0, line, 0),
    });
  }

  async function open(entry: Entry): Promise<void> {
    if (!reader.list) return;
    if ('number' in entry) await showChange(reader.list.source, () => ({ dump: entry.number }));
    else await showFinding(reader.list, entry);
  }

  /** A button on a tab passes that tab's resource, and the tab need not be the active one. */
  async function step(direction: 1 | -1, resource?: vscode.Uri): Promise<void> {
    const tab = changes.addressOf(resource ?? activeUri())?.subject;
    const source = tab?.source ?? reader.list?.source;
    if (!source) return;
    const from = (tab ?? (lastShown?.source === source ? lastShown : undefined))?.dump ?? 0;
    await showChange(source, ({ name }) => {
      const ahead = tree.dumps.filter(({ number }) => (number - from) * direction > 0);
      const next = ahead.at(direction > 0 ? 0 : -1);
      if (next) return { dump: next.number };
      showInformation(`No ${direction > 0 ? 'later' : 'earlier'} pass changed anything: ${name}.`);
      return undefined;
    });
  }

  async function showOrigin(): Promise<void> {
    const active = vscode.window.activeTextEditor;
    const { document, selection } =
      active && reader.showsLog(active.document.uri.toString()) ? active : sourceEditor();
    if (document.isDirty && !isSource(document)) throw new Error('Save the log first.');
    const { line } = selection.active;
    const tab = changes.addressOf(document.uri);
    await showChange(tab?.subject.source ?? { uri: document.uri.toString() }, async (list) => {
      if (tab && tab.digest !== digestOf(await fetchChange(server, list, tab.subject.dump)))
        throw new Error(`${list.name} has changed since this tab was opened.`);
      const origin = await originOf(
        list,
        tab ? { line: line - headerLines, dump: tab.subject.dump, side: tab.side } : { line },
      );
      const changedBy = list.dumps[origin.dump - 1]?.changedBy;
      showInformation(
        changedBy
          ? `This op was introduced by ${changedBy}.`
          : `This op is already in dump ${shownNumber(list.source, origin.dump)}, the first that shows its code.`,
      );
      return origin;
    });
  }

  /** LLVM runs at the pane's level, if that optimizes. */
  function runLlvm(resource?: vscode.Uri): Promise<PassList> {
    const { document, selection } = sourceEditor(resource);
    const level = previews.of(document.uri)?.view.optLevel;
    const params = {
      ...toPlace(document, selection.active),
      optLevel: level === 0 ? undefined : level,
    };
    return reader.open({ uri: document.uri.toString(), llvm: { params } });
  }

  async function showLlvmPasses(resource?: vscode.Uri): Promise<void> {
    await runLlvm(resource);
    const [first] = tree.dumps;
    if (first) await view.reveal(first, { select: false });
    else showInformation("None of LLVM's passes changes this function.");
  }

  async function showFate(resource?: vscode.Uri): Promise<void> {
    const { source, fate } = await runLlvm(resource);
    if (!fate) return;
    const { dump, lineAfter, message } = fate;
    if (dump > 0) await showChange(source, () => ({ dump, line: lineAfter }));
    showInformation(message);
  }

  async function showTestPasses(
    { document, selection: { active } }: vscode.TextEditor,
    line: RunLine,
  ): Promise<void> {
    const uri = document.uri.toString();
    await reader.open({
      uri,
      test: {
        anchor: reader.anchors.add(uri, line, { line: active.line, character: active.character }),
      },
    });
    await vscode.commands.executeCommand('mlirLlvm.passes.focus');
  }

  async function openLog(resource?: vscode.Uri): Promise<void> {
    const [uri] = resource
      ? [resource]
      : ((await vscode.window.showOpenDialog({ openLabel: 'Open Pass Log' })) ?? []);
    if (!uri) return;
    knownLogs.add(uri.toString());
    await reader.open({ uri: uri.toString() });
    await vscode.commands.executeCommand('mlirLlvm.passes.focus');
  }

  context.subscriptions.push(
    view,
    changes.register(),
    vscode.workspace.onDidChangeTextDocument((event) => reader.anchors.follow(event)),
    vscode.commands.registerCommand('mlirLlvm.passes.open', (entry: Entry) =>
      reportingFailure(() => open(entry)),
    ),
    reader.onDidChange(() => {
      const { list, lastLog } = reader;
      const note = list?.problem ?? (list?.findings ? list.failure : 'checking');
      view.message = list && (note ? `${list.name} (${note})` : list.name);
      const hidesLog = !!list?.source.llvm && !!lastLog;
      void vscode.commands.executeCommand('setContext', 'mlirLlvm.hidesLog', hidesLog);
    }),
    followLogs(server, reader, changes, view, knownLogs),
  );
  registerBisect(context, server, reader, (log, dump) => showChange(log, () => ({ dump })));
  registerCommand(context, 'openPassLog', openLog);
  registerRunLineCommand(context, server, 'showPasses', showTestPasses);
  registerCommand(context, 'whichPass', showOrigin);
  registerCommand(context, 'showLlvmPasses', showLlvmPasses);
  registerCommand(context, 'whatHappened', showFate);
  registerCommand(context, 'passes.next', (resource) => step(1, resource));
  registerCommand(context, 'passes.previous', (resource) => step(-1, resource));
  registerCommand(context, 'passes.showAll', () => tree.showAll(true));
  registerCommand(context, 'passes.showChanged', () => tree.showAll(false));
  registerCommand(context, 'passes.reload', () => reader.list && reader.open(reader.list.source));
  registerCommand(context, 'passes.showLog', () => reader.lastLog && reader.open(reader.lastLog));
}
