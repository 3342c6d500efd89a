// Which documents the server is told of.
import * as vscode from 'vscode';

export const changeScheme = 'mlir-llvm-pass';
export const bytecodeScheme = 'mlir-llvm-bytecode';
const upstreamBytecodeScheme = 'mlir.bytecode-mlir';

/**
 * Leaves out `git:` and similar schemes, whose old versions would fill Problems with what is
 * already fixed.
 */
export function sourceSelector(): { language: string; scheme: string }[] {
  const folders = vscode.workspace.workspaceFolders?.map(({ uri }) => uri.scheme) ?? [];
  const schemes = [
    'file',
    'untitled',
    'vscode-notebook-cell',
    changeScheme,
    bytecodeScheme,
    upstreamBytecodeScheme,
  ];
  return [...new Set([...schemes, ...folders])].map((scheme) => ({ language: 'mlir', scheme }));
}

/** The first line of bytecode's text once the file has gone bad. */
export const unreadableNotice = '// This file can no longer be shown.';

/** That notice is a comment, which would translate as an empty module. */
export function requireReadable(document: vscode.TextDocument): void {
  if (document.uri.scheme === bytecodeScheme && document.lineAt(0).text === unreadableNotice)
    throw new Error('The bytecode can no longer be read.');
}

export function isSource(
  document: vscode.TextDocument | undefined,
): document is vscode.TextDocument {
  return !!document && vscode.languages.match(sourceSelector(), document) > 0;
}
