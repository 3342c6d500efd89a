import * as vscode from 'vscode';
import type * as lsp from 'vscode-languageclient';
import type { Place } from './protocol';

export function toPosition({ line, character }: lsp.Position): vscode.Position {
  return new vscode.Position(line, character);
}

export function toRange({ start, end }: lsp.Range): vscode.Range {
  return new vscode.Range(toPosition(start), toPosition(end));
}

export function toPlace(
  document: vscode.TextDocument,
  { line, character }: vscode.Position,
): Place {
  return { textDocument: { uri: document.uri.toString() }, position: { line, character } };
}
