// The form for a function's arguments and a kernel's launch: a list in which each row opens a box.

import * as vscode from 'vscode';
import { literal } from '../text';
import { readCoordinates, readThread, sizeText } from './launch';
import type { Launch, LaunchOptions } from './protocol';
import type { Argument } from './remembered';

export const argumentSyntax =
  'A number, null, FILE.npy, or a buffer such as f32[8,100], f32[8]=0, =iota or =unset';

export interface Answers {
  arguments: Argument[];
  launch: LaunchOptions;
}

interface Row extends vscode.QuickPickItem {
  change?: () => Promise<void> | void;
}

/**
 * `usual` is how a kernel is launched by default. Returns undefined if the user leaves the form.
 */
export async function askForArguments(
  name: string,
  initial: Answers,
  usual: Launch | null,
): Promise<Answers | undefined> {
  const answers = structuredClone(initial);
  const title = `Arguments of @${name}`;
  for (;;) {
    const row = await vscode.window.showQuickPick<Row>(
      [
        { label: '$(play) Run' },
        ...answers.arguments.map((it) => argumentRow(title, it)),
        ...(usual ? launchRows(name, answers.launch, usual) : []),
      ],
      { title, placeHolder: 'Press Enter to run, or choose a row to change it' },
    );
    if (!row) return undefined;
    if (!row.change) return answers;
    await row.change();
  }
}

function argumentRow(title: string, argument: Argument): Row {
  return {
    label: literal(`${argument.name} = ${argument.text || argument.madeUp}`),
    description: literal(argument.type + (argument.text ? '' : ', made up')),
    async change() {
      const text = await vscode.window.showInputBox({
        title: `${title}: ${argument.name}: ${argument.type}`,
        value: argument.text || argument.madeUp,
        prompt: `${argumentSyntax}. Leave it empty to have one made up.`,
      });
      argument.text = text?.trim() ?? argument.text;
    },
  };
}

function launchRows(name: string, options: LaunchOptions, usual: Launch): Row[] {
  const row = (key: 'grid' | 'block' | 'sharedBytes', label: string, unit: string): Row => {
    const now = options[key] ?? usual[key];
    const value = typeof now === 'number' ? String(now) : sizeText(now);
    const [most, syntax] =
      key === 'sharedBytes' ? [1, 'A number'] : [3, 'One to three numbers, such as 4 or 4,2'];
    const fits = (text: string) => (readCoordinates(text)?.length ?? Infinity) <= most;
    return {
      label: `${label} = ${value}`,
      description: unit + (options[key] === undefined ? ', by default' : ''),
      async change() {
        const text = await vscode.window.showInputBox({
          title: `Launch of @${name}: ${label}`,
          value,
          prompt: `${syntax}. Leave it empty for the default.`,
          validateInput: (it) => (!it.trim() || fits(it) ? undefined : syntax),
        });
        if (text === undefined) return;
        const numbers = readCoordinates(text);
        if (key === 'sharedBytes') options[key] = numbers?.[0];
        else options[key] = numbers;
      },
    };
  };
  return [
    { label: 'Launch', kind: vscode.QuickPickItemKind.Separator },
    row('grid', 'Grid', 'blocks'),
    row('block', 'Block', 'threads'),
    row('sharedBytes', 'Dynamic shared memory', 'bytes'),
    {
      label: `Count accesses = ${options.countsAccesses ? 'yes' : 'no'}`,
      description: 'bank conflicts and sectors',
      change() {
        options.countsAccesses = !options.countsAccesses;
      },
    },
  ];
}

/**
 * `current` is a text such as `thread 5 of block 1`. Returns undefined if the user leaves the box.
 */
export async function askForThread(
  current: string,
  launch: Launch,
): Promise<LaunchOptions | undefined> {
  const text = await vscode.window.showInputBox({
    title: 'Thread Whose Values Are Shown',
    value: current.replace(/^thread |, not launched$/g, ''),
    prompt: `Such as 5, or 5,1 of block 2. The grid is ${sizeText(launch.grid)}, and a block ${sizeText(launch.block)}.`,
    validateInput(it) {
      const read = readThread(it, launch);
      return typeof read === 'string' ? read : undefined;
    },
  });
  const read = text === undefined ? undefined : readThread(text, launch);
  return typeof read === 'string' ? undefined : read;
}
