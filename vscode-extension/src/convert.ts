import * as vscode from 'vscode';
import * as lsp from 'vscode-languageclient/node';
import type { Place } from './protocol';

export function toPosition({ line, character }: lsp.Position): vscode.Position {
  return new vscode.Position(line, character);
}

export function toRange({ start, end }: lsp.Range): vscode.Range {
  return new vscode.Range(toPosition(start), toPosition(end));
}

export function fromRange({ start, end }: vscode.Range): lsp.Range {
  return lsp.Range.create(start.line, start.character, end.line, end.character);
}

export function toPlace(
  document: vscode.TextDocument,
  { line, character }: vscode.Position,
): Place {
  return { textDocument: { uri: document.uri.toString() }, position: { line, character } };
}
