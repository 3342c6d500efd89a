import path from 'node:path';
import * as vscode from 'vscode';
import { toPlace } from '../convert';
import { showWarning } from '../notify';
import { isLog } from '../passes/recognize';
import { lastLine } from '../preview/mappings';
import { withProgress } from '../progress';
import {
  exportRequest,
  type Part,
  partsRequest,
  type Place,
  targetRequest,
  type Translation,
  type View,
} from '../protocol';
import type { Server } from '../server/server';
import { describeError, literal } from '../text';
import { askForTarget } from './chooseTarget';
import { registerCommand, sourceEditor } from './command';

const assemblyExtensions = ['.s', '.asm', '.ptx', '.amdgcn'];
/** These name the assembly of one architecture, with which its triples start. */
const architectures: Partial<Record<string, string>> = { '.ptx': 'nvptx', '.amdgcn': 'amdgcn' };
const binaryExtensions = ['.bc', '.o', '.obj', '.cubin', '.hsaco'];

export function registerTranslateToFile(context: vscode.ExtensionContext, server: Server): void {
  registerCommand(context, 'translateToFile', async (resource) => {
    const { document } = sourceEditor(resource);
    const place = await choosePart(server, document);
    const file = place && (await chooseFile(document));
    if (!place || !file) return;

    const view: View = { emit: outputFor(file) };
    // The server keeps the old file if the write fails, which VS Code does not.
    const saveAs = file.scheme === 'file' ? file.toString() : undefined;
    await checkTarget(server, place, file);
    let translation = await translate(server, place, view, saveAs);
    if (translation.error?.reason === 'no-target') {
      if (!(await askForTarget(server))) return;
      await checkTarget(server, place, file);
      translation = await translate(server, place, view, saveAs);
    }
    if (translation.error) throw new Error(`Cannot translate: ${describeError(translation.error)}`);

    if (!saveAs) await vscode.workspace.fs.writeFile(file, Buffer.from(translation.text));
    await vscode.window.showTextDocument(file, { viewColumn: vscode.ViewColumn.Beside });
    for (const note of translation.notes) showWarning(note);
  });
}

/** Asks only if the file has several modules. */
async function choosePart(
  server: Server,
  document: vscode.TextDocument,
): Promise<Place | undefined> {
  const { textDocument } = toPlace(document, new vscode.Position(0, 0));
  const client = await server.connection();
  const parts = await client.sendRequest(partsRequest, { textDocument });
  const hasDumps = await isLog(server, document.uri);
  if (!hasDumps && parts.length <= 1 && !parts[0]?.module) return { textDocument };

  const whole = {
    label: 'The whole file',
    description: 'as mlir-translate reads it',
    position: undefined,
  };
  const itemOf = ({ range, position, module }: Part) => ({
    label: `Lines ${range.start.line + 1} to ${lastLine(range) + 1}`,
    description: literal(module ?? document.lineAt(position.line).text.trim().slice(0, 100)),
    position,
  });
  const choice = await vscode.window.showQuickPick(
    [...(hasDumps ? [] : [whole]), ...parts.map(itemOf)],
    {
      title: 'Which part is to be translated?',
      matchOnDescription: true,
    },
  );
  return choice && { textDocument, position: choice.position };
}

function chooseFile({ uri, isUntitled }: vscode.TextDocument): Thenable<vscode.Uri | undefined> {
  const beside = uri.with({ path: `${uri.path.replace(/\.mlir$/, '')}.ll` });
  return vscode.window.showSaveDialog({
    defaultUri:
      !isUntitled && vscode.workspace.fs.isWritableFileSystem(uri.scheme) ? beside : undefined,
    // With filters, the dialog would add `.ll` to a name that none of them lists.
    title: 'Translate to LLVM IR (.ll) or assembly (.s, .asm, .ptx)',
  });
}

const extensionOf = (file: vscode.Uri) => path.posix.extname(file.path).toLowerCase();

async function checkTarget(server: Server, place: Place, file: vscode.Uri): Promise<void> {
  const extension = extensionOf(file);
  const architecture = architectures[extension];
  if (!architecture) return;
  const client = await server.connection();
  const { triple } = await client.sendRequest(targetRequest, place);
  if (triple && !triple.startsWith(architecture))
    throw new Error(`Cannot write a ${extension} file for ${triple}. Use .s for its assembly.`);
}

function outputFor(file: vscode.Uri): View['emit'] {
  const extension = extensionOf(file);
  if (binaryExtensions.includes(extension))
    throw new Error(`Cannot write a ${extension} file. Use .ll for LLVM IR, or .s for assembly.`);
  return assemblyExtensions.includes(extension) ? 'asm' : 'llvm';
}

async function translate(
  server: Server,
  place: Place,
  view: View,
  saveAs: string | undefined,
): Promise<Translation> {
  const client = await server.connection();
  return withProgress('Translating', (token) =>
    client.sendRequest(exportRequest, { ...place, ...view, saveAs }, token),
  );
}
