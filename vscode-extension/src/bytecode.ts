// Shows a file of bytecode as a read-only MLIR document. It claims no editor for such files, so where
// upstream's extension has one, that opens them, and no question of which to use comes up.
import { unwatchFile, watchFile } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import * as vscode from 'vscode';
import { registerCommand, reportingFailure } from './commands/command';
import { fromBytecodeRequest } from './protocol';
import type { Server } from './server/server';
import { bytecodeScheme, unreadableNotice } from './sources';
import { tabsOf } from './tabs';
import { messageOf } from './text';

export function registerBytecode(context: vscode.ExtensionContext, server: Server): void {
  const texts = new BytecodeTexts(server);

  /** VS Code shows a binary file as a text tab with a notice in it. */
  function replace(tabs: readonly vscode.Tab[]): void {
    for (const { input, group } of tabs)
      if (input instanceof vscode.TabInputText)
        void reportingFailure(async () => {
          if (!(await isBytecode(input.uri))) return;
          await texts.open(input.uri, group.viewColumn);
          await vscode.window.tabGroups.close(tabsOf(input.uri), true);
        });
  }

  registerCommand(context, 'openBytecode', async (resource) => {
    const filters = { 'MLIR bytecode': ['mlirbc', 'mlir'] };
    const file = resource ?? (await vscode.window.showOpenDialog({ filters }))?.[0];
    if (file) await texts.open(file);
  });
  context.subscriptions.push(
    vscode.workspace.registerFileSystemProvider(bytecodeScheme, texts, {
      isCaseSensitive: true,
      isReadonly: true,
    }),
    vscode.workspace.onDidOpenTextDocument((document) => texts.follow(document)),
    vscode.workspace.onDidCloseTextDocument((document) => texts.unfollow(document)),
    vscode.window.tabGroups.onDidChangeTabs(({ opened }) => replace(opened)),
  );
  for (const document of vscode.workspace.textDocuments) texts.follow(document);
  replace(vscode.window.tabGroups.all.flatMap(({ activeTab }) => activeTab ?? []));
}

const magic = Buffer.from('ML\xefR', 'latin1');

/** `mlir-opt --emit-bytecode` writes to whatever name it is given. */
async function isBytecode(uri: vscode.Uri): Promise<boolean> {
  if (uri.path.endsWith('.mlirbc')) return true;
  return (await hasMagic(uri)) === true;
}

/** Returns undefined if the file cannot be read here. Its tab, or the server, then says why. */
async function hasMagic(uri: vscode.Uri): Promise<boolean | undefined> {
  if (uri.scheme !== 'file') return undefined;
  try {
    const file = await fs.open(uri.fsPath);
    const { buffer } = await file.read(Buffer.alloc(magic.length)).finally(() => file.close());
    return buffer.equals(magic);
  } catch {
    return undefined;
  }
}

/** The name's ending gives the text its language. */
function textUriOf(file: vscode.Uri): vscode.Uri {
  const name = file.path.endsWith('.mlir') ? file.path : `${file.path}.mlir`;
  return vscode.Uri.from({ scheme: bytecodeScheme, path: name, query: file.toString() });
}

const fileOf = (text: vscode.Uri) => vscode.Uri.parse(text.query);

function refuse(): never {
  throw vscode.FileSystemError.NoPermissions('The text of bytecode is read-only.');
}

/** This is a file system, since VS Code does not restore the tab of a content provider. */
class BytecodeTexts implements vscode.FileSystemProvider {
  private readonly changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  readonly onDidChangeFile = this.changed.event;
  /** The text of each file whose tab is being opened. */
  private readonly opening = new Map<string, string>();
  private readonly watchers = new Map<vscode.TextDocument, vscode.Disposable>();

  constructor(private readonly server: Server) {}

  async open(file: vscode.Uri, viewColumn?: vscode.ViewColumn): Promise<void> {
    const uri = textUriOf(file);
    // A file that cannot be read gets an error, and no tab.
    const text = await this.convert(uri).catch((error: unknown) => {
      throw new Error(`${path.posix.basename(file.path)}: ${messageOf(error)}`);
    });
    this.opening.set(uri.query, text);
    try {
      // `showTextDocument` would keep the document, and its problems, for minutes after its tab is
      // closed.
      await vscode.commands.executeCommand('vscode.open', uri, { viewColumn, preview: false });
    } finally {
      this.opening.delete(uri.query);
    }
  }

  /** If this failed, the tab would keep its old text and say nothing. So the reason is the text. */
  async readFile(uri: vscode.Uri): Promise<Uint8Array> {
    return Buffer.from(this.opening.get(uri.query) ?? (await this.convert(uri).catch(asComment)));
  }

  async stat(uri: vscode.Uri): Promise<vscode.FileStat> {
    const gone = { ctime: 0, mtime: Date.now(), size: 0 };
    const stat = await vscode.workspace.fs.stat(fileOf(uri)).then(undefined, () => gone);
    return { ...stat, type: vscode.FileType.File };
  }

  /** VS Code calls `watch` only for a visible tab, so a hidden one would keep its old problems. */
  follow(document: vscode.TextDocument): void {
    const { uri } = document;
    if (uri.scheme !== bytecodeScheme) return;
    const file = fileOf(uri);
    if (file.scheme !== 'file') return;
    // VS Code's own watcher starts some time after a reload, and misses what changes until then.
    const onChange = () => this.changed.fire([{ type: vscode.FileChangeType.Changed, uri }]);
    watchFile(file.fsPath, { interval: 500, persistent: false }, onChange);
    this.watchers.set(document, new vscode.Disposable(() => unwatchFile(file.fsPath, onChange)));
  }

  unfollow(document: vscode.TextDocument): void {
    this.watchers.get(document)?.dispose();
    this.watchers.delete(document);
  }

  readonly watch = () => vscode.Disposable.from();
  readonly readDirectory = () => [];
  readonly createDirectory = refuse;
  readonly writeFile = refuse;
  readonly delete = refuse;
  readonly rename = refuse;

  private async convert(uri: vscode.Uri): Promise<string> {
    // The server would parse it as text, and an empty file would pass for an empty module.
    if ((await hasMagic(fileOf(uri))) === false) throw new Error('it is not MLIR bytecode');
    const client = await this.server.connection();
    return (await client.sendRequest(fromBytecodeRequest, { uri: uri.query })).output;
  }
}

function asComment(error: unknown): string {
  const reason = messageOf(error).match(/\S.{0,79}(?!\S)|\S+/g) ?? [];
  return [unreadableNotice, ...reason.map((line) => `// ${line}`), ''].join('\n');
}
