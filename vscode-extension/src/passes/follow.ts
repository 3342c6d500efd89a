// The Passes view follows the active tab, and the log as it is written.

import * as vscode from 'vscode';
import { showInformation } from '../notify';
import type { Server } from '../server/server';
import { activeUri } from '../tabs';
import { messageOf } from '../text';
import type { Change } from './changes';
import type { Differences } from './differences';
import { type PassReader, shortName } from './log';
import { documentOf, isLog } from './recognize';

export function followLogs(
  server: Server,
  reader: PassReader,
  changes: Differences<Change>,
  view: vscode.TreeView<unknown>,
  knownLogs: Set<string>,
): vscode.Disposable {
  /** The active tab's file, once the view has followed it. The user may then choose another list. */
  let followed: string | undefined;

  function offer(uri: vscode.Uri): void {
    if (view.visible || knownLogs.has(uri.toString())) return;
    knownLogs.add(uri.toString());
    showInformation(`${shortName(uri)} is a pass log.`, {
      'Show Passes': () => vscode.commands.executeCommand('mlirLlvm.openPassLog', uri),
    });
  }

  async function followTab(): Promise<void> {
    const uri = activeUri();
    const key = uri?.toString();
    if (key === followed) return;
    followed = undefined;
    const isActive = () => activeUri()?.toString() === key;
    const change = changes.addressOf(uri);
    // Each file in a folder of dumps is a log too, but the view stays with the folder.
    const isInFolder = !!key?.startsWith(`${reader.list?.source.uri}/`);
    const isInLog = !!uri && !change && !isInFolder && (await isLog(server, uri));
    if (!isActive() || key === followed) return;
    void vscode.commands.executeCommand('setContext', 'mlirLlvm.isInLog', isInLog);
    if (change) {
      followed = key;
      reader.follow(change.subject.source, isActive);
    } else if (isInLog) {
      offer(uri);
      // A log that is too large to open takes long to read, so that waits until the user wants it.
      if (!view.visible && !documentOf(uri)) return;
      followed = key;
      reader.follow({ uri: uri.toString() }, isActive);
    }
  }

  function update(): void {
    followTab().catch((error: unknown) => server.log.debug(messageOf(error)));
  }

  function logChanged(uri: vscode.Uri): void {
    const isShown = () => reader.showsLog(uri.toString());
    reader.markOutdated(uri.toString());
    // While the user types in a log, it is read again only when it is asked about.
    if (!documentOf(uri)?.isDirty) reader.follow({ uri: uri.toString() }, isShown);
  }

  update();
  return vscode.Disposable.from(
    vscode.window.tabGroups.onDidChangeTabs(update),
    vscode.window.tabGroups.onDidChangeTabGroups(update),
    // A tab opens before its document does.
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.workspace.onDidOpenTextDocument(update),
    server.onDidChangeLog(logChanged),
    server.onDidSync(({ uri }) => logChanged(uri)),
    // The server follows a file on disk only once it has read it from there.
    vscode.workspace.onDidCloseTextDocument(({ uri }) => uri.scheme === 'file' && logChanged(uri)),
    vscode.workspace.onDidSaveTextDocument(({ uri }) => {
      logChanged(uri);
      update();
    }),
    // A new server has sent no list yet.
    server.onDidChangeState(() => reader.forget()),
  );
}
