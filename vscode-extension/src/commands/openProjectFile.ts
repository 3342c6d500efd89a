import path from 'node:path';
import * as vscode from 'vscode';
import { createProjectFile, findProjectFile } from '../projectFile';
import { registerCommand } from './command';

export function registerOpenProjectFile(context: vscode.ExtensionContext): void {
  registerCommand(context, 'openProjectFile', async () => {
    const active = vscode.window.activeTextEditor?.document.uri;
    const root = await projectRoot(active);
    // A new file would hide one further up, and be hidden by one that is nearer to the document.
    const isInProject = active?.scheme === 'file' && vscode.workspace.getWorkspaceFolder(active);
    const start = isInProject ? path.dirname(active.fsPath) : root;
    const file = findProjectFile(start) ?? createProjectFile(root);
    await vscode.window.showTextDocument(vscode.Uri.file(file), { preview: false });
  });
}

/** Returns the workspace's folder, or the active file's if no folder is open. */
async function projectRoot(active: vscode.Uri | undefined): Promise<string> {
  const root = vscode.workspace.workspaceFolders?.length
    ? (await workspaceFolderFor(active)).uri
    : active && vscode.Uri.joinPath(active, '..');
  if (root?.scheme !== 'file') throw new Error('A project file needs a folder. Open one first.');
  return root.fsPath;
}

async function workspaceFolderFor(active: vscode.Uri | undefined): Promise<vscode.WorkspaceFolder> {
  const { workspaceFolders = [] } = vscode.workspace;
  const folder =
    workspaceFolders.length === 1
      ? workspaceFolders[0]
      : ((active && vscode.workspace.getWorkspaceFolder(active)) ??
        (await vscode.window.showWorkspaceFolderPick()));
  if (!folder) throw new vscode.CancellationError();
  return folder;
}
