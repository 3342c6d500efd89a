// Every notification goes through here, since most of them quote the user's file.

import * as vscode from 'vscode';
import { literal } from './text';

/** Buttons, by label. */
type Actions = Record<string, () => unknown>;

type Show = (message: string, ...labels: string[]) => Thenable<string | undefined>;

function notifier(show: Show) {
  return (message: string, actions: Actions = {}): void => {
    void show(literal(message), ...Object.keys(actions)).then(
      (label) => label && actions[label]?.(),
    );
  };
}

export const showInformation = notifier(vscode.window.showInformationMessage);
export const showWarning = notifier(vscode.window.showWarningMessage);
export const showError = notifier(vscode.window.showErrorMessage);
