// Which documents the server is told of.
import * as vscode from 'vscode';

export const changeScheme = 'mlir-llvm-pass';
export const bytecodeScheme = 'mlir-llvm-bytecode';
const upstreamBytecodeScheme = 'mlir.bytecode-mlir';

/** Not `git:` and its kin, whose old versions would fill Problems with what is already mended. */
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

export function isSource(
  document: vscode.TextDocument | undefined,
): document is vscode.TextDocument {
  return !!document && vscode.languages.match(sourceSelector(), document) > 0;
}
