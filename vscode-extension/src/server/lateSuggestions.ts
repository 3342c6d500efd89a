import * as vscode from 'vscode';
import type { Middleware } from 'vscode-languageclient/node';

/**
 * Drops a list that comes after the user has gone on to another word. VS Code would keep it for
 * that word, and not ask again.
 */
export const dropLateSuggestions: Middleware['provideCompletionItem'] = async (
  document,
  position,
  context,
  token,
  next,
) => {
  const { version } = document;
  const list = await next(document, position, context, token);
  const editor = vscode.window.activeTextEditor;
  if (document.version === version || editor?.document !== document) return list;
  const typedSince = document.getText(new vscode.Range(position, editor.selection.active));
  return /[^\w$.-]/.test(typedSince) ? undefined : list;
};
