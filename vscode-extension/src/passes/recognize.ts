import * as vscode from 'vscode';
import { isLogRequest } from '../protocol';
import type { Server } from '../server/server';
import { isSource } from '../sources';

/** The endings that modules and logs are saved under. */
export const fileEndings = ['mlir', 'ttir', 'ttgir', 'fir', 'log', 'txt', 'err', 'out'];
const logName = new RegExp(`\\.(${fileEndings.join('|')})(\\.gz)?$`, 'i');

/** VS Code hands any smaller text file to extensions without asking the user. */
const largeBytes = 10 << 20;

export function documentOf(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((it) => it.uri.toString() === uri.toString());
}

export function isCompressed({ path }: vscode.Uri): boolean {
  return /\.gz$/i.test(path);
}

/** This keeps an ordinary text file from starting the server. */
async function mayBeLog(uri: vscode.Uri): Promise<boolean> {
  const document = documentOf(uri);
  const isNamedAsLog = uri.scheme === 'file' && logName.test(uri.path);
  if (!isNamedAsLog && !isSource(document)) return false;
  if (isCompressed(uri)) return true;
  if (document) return document.getText().includes('IR Dump');
  return (await vscode.workspace.fs.stat(uri)).size > largeBytes;
}

export async function isLog(server: Server, uri: vscode.Uri): Promise<boolean> {
  if (!(await mayBeLog(uri))) return false;
  const client = await server.connection();
  return client.sendRequest(isLogRequest, { uri: uri.toString() });
}
