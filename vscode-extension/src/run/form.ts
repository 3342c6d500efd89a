// The form for a function's arguments: a list in which each row opens a box.

import * as vscode from 'vscode';
import { literal } from '../text';
import type { Argument } from './remembered';

export const argumentSyntax =
  'A number, null, FILE.npy, or a buffer such as f32[8,100], f32[8]=0, =iota or =unset';

/** Gives undefined if the user leaves the form. */
export async function askForArguments(
  name: string,
  initial: Argument[],
): Promise<Argument[] | undefined> {
  const all = initial.map((it) => ({ ...it }));
  const title = `Arguments of @${name}`;
  for (;;) {
    const rows = all.map((argument) => ({
      label: literal(`${argument.name} = ${argument.text || argument.madeUp}`),
      description: literal(argument.type + (argument.text ? '' : ', made up')),
      argument,
    }));
    const row = await vscode.window.showQuickPick(
      [{ label: '$(play) Run', argument: undefined }, ...rows],
      { title, placeHolder: 'Press Enter to run, or choose an argument to change it' },
    );
    if (!row) return undefined;
    const { argument } = row;
    if (!argument) return all;
    const text = await vscode.window.showInputBox({
      title: `${title}: ${argument.name}: ${argument.type}`,
      value: argument.text || argument.madeUp,
      prompt: `${argumentSyntax}. Leave it empty to have one made up.`,
    });
    argument.text = text?.trim() ?? argument.text;
  }
}
