import * as vscode from 'vscode';
import { State } from 'vscode-languageclient/node';
import type { Previews } from './preview/previews';
import { type MlirVersion, mlirVersionRequest } from './protocol';
import type { Server } from './server/server';
import { commandToOpenSetting } from './settings';
import { isSource } from './sources';
import { literal, messageOf } from './text';

type Status = Pick<vscode.StatusBarItem, 'text' | 'tooltip' | 'command'>;

function statusOf({ version, origin, projectFile }: MlirVersion, document: vscode.Uri): Status {
  const name = `MLIR ${version}`;
  if (projectFile) {
    return {
      text: `${name} (project)`,
      tooltip: `This version comes from ${literal(projectFile)}.`,
      command: {
        title: 'Open the project file',
        command: 'vscode.open',
        arguments: [document.with({ path: projectFile })],
      },
    };
  }
  const byOrigin = {
    settings: { text: `${name} (settings)`, tooltip: 'This version comes from the settings.' },
    syntax: { text: `${name}+ (seen)`, tooltip: `The file has syntax of ${name} or later.` },
    default: { text: name, tooltip: 'No version is given, and the file has no newer syntax.' },
  };
  return { ...byOrigin[origin], command: commandToOpenSetting('mlirVersion') };
}

/** Follows the version of MLIR that the active document is read as, and shows it in the status bar. */
export class Versions {
  private readonly item = vscode.window.createStatusBarItem(
    'version',
    vscode.StatusBarAlignment.Right,
  );
  private readonly known = new WeakMap<vscode.TextDocument, MlirVersion | null>();
  private request?: vscode.CancellationTokenSource;

  constructor(
    context: vscode.ExtensionContext,
    private readonly server: Server,
    private readonly previews: Previews,
  ) {
    this.item.name = 'MLIR Version';
    context.subscriptions.push(
      this.item,
      server.onDidChangeState(() => this.update()),
      server.onDidSync((document) => document === this.activeSource() && this.update()),
      vscode.window.onDidChangeActiveTextEditor(() => this.update()),
    );
    void this.update();
  }

  private activeSource(): vscode.TextDocument | undefined {
    const editor = this.previews.active?.sourceEditors[0] ?? vscode.window.activeTextEditor;
    return this.server.state === State.Running && isSource(editor?.document)
      ? editor.document
      : undefined;
  }

  private show(): void {
    const document = this.activeSource();
    const version = document && this.known.get(document);
    if (version) Object.assign(this.item, statusOf(version, document.uri)).show();
    else this.item.hide();
  }

  private async update(): Promise<void> {
    // The answer waits for the check, so requests would pile up during typing.
    this.request?.cancel();
    const { token } = (this.request = new vscode.CancellationTokenSource());
    this.show();
    const document = this.activeSource();
    if (!document) return;
    try {
      const client = await this.server.connection();
      const textDocument = { uri: document.uri.toString() };
      const version = await client.sendRequest(mlirVersionRequest, { textDocument }, token);
      if (token.isCancellationRequested) return;
      this.known.set(document, version);
      this.show();
    } catch (error) {
      // The server is going away, or has yet to hear of the document. Either brings another update.
      if (!token.isCancellationRequested) this.server.log.debug(messageOf(error));
    }
  }
}
