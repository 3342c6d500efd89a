import * as vscode from 'vscode';
import snippets from '../snippets/versioned.json';
import { sourceSelector } from './sources';
import type { Versions } from './versions';

/** The version that the server reads a document as until it knows better. */
const defaultVersion = 22;

/** Offers the snippets whose spelling depends on the version of MLIR, which a manifest cannot. */
export function registerVersionedSnippets(
  context: vscode.ExtensionContext,
  versions: Versions,
): void {
  context.subscriptions.push(
    vscode.languages.registerCompletionItemProvider(sourceSelector(), {
      provideCompletionItems(document, position) {
        const typed = document
          .getWordRangeAtPosition(position, /[\w.$%^@#!-]+/)
          ?.with({ end: position });
        if (!typed || typed.isEmpty) return [];
        const version = versions.of(document) ?? defaultVersion;
        return snippets
          .filter(({ prefix }) => prefix.startsWith(document.getText(typed)))
          .map(({ prefix, description, spellings }) => {
            const item = new vscode.CompletionItem(
              { label: prefix, description },
              vscode.CompletionItemKind.Snippet,
            );
            item.insertText = new vscode.SnippetString(
              spellings.filter(({ since }) => since <= version).pop()?.body,
            );
            item.range = typed;
            return item;
          });
      },
    }),
  );
}
