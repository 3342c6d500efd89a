// A row of code lenses above the pane's first line: what is shown, and what there is to say about
// it. The row is always there, so the text does not jump when a remark comes or goes.

import path from 'node:path';
import * as vscode from 'vscode';
import { literal, nameOfRunLine } from '../text';
import { type Preview, previewScheme } from './preview';
import type { Previews } from './previews';
import { commandToShow, staleNotice } from './stale';

export function registerHeader(context: vscode.ExtensionContext, previews: Previews): void {
  const changed = new vscode.EventEmitter<void>();
  const top = new vscode.Range(0, 0, 0, 0);
  context.subscriptions.push(
    previews.onDidUpdate(() => changed.fire()),
    vscode.languages.registerCodeLensProvider(
      { scheme: previewScheme },
      {
        onDidChangeCodeLenses: changed.event,
        provideCodeLenses({ uri }) {
          const preview = previews.of(uri);
          return preview && header(preview).map((command) => new vscode.CodeLens(top, command));
        },
      },
    ),
  );
}

/** The row may be wider than the pane, so what matters most comes first. */
function header(preview: Preview): vscode.Command[] {
  const controls = controlsOf(preview);
  const verdict = controls.splice(0, preview.showsTest && preview.translation.test ? 1 : 0);
  return [...verdict, ...warningsOf(preview), ...controls, ...notesOf(preview)];
}

/** Each says what is chosen, and changes it. */
export function controlsOf(preview: Preview): vscode.Command[] {
  if (preview.showsTest) return testControlsOf(preview);
  const { view, translation } = preview;
  const control = (title: string, command: string) => ({
    title,
    command: `mlirLlvm.preview.${command}`,
  });
  const { name } = translation;
  const shownFunction = name ? literal(`Function @${name}`) : 'Function';
  return [
    control(view.emit === 'asm' ? 'Assembly' : 'LLVM IR', 'toggleAssembly'),
    control(
      view.optLevel === undefined ? 'No optimization' : `-O${view.optLevel}`,
      'chooseOptLevel',
    ),
    control(view.scope === 'function' ? shownFunction : 'Whole module', 'toggleScope'),
    ...(view.hideDebugInfo ? [control('Debug metadata hidden', 'toggleDebugInfo')] : []),
  ];
}

function testControlsOf({ source, translation, isRunningTest }: Preview): vscode.Command[] {
  const { test, error } = translation;
  const choose = { tooltip: 'Choose another RUN line', command: 'mlirLlvm.preview.chooseRunLine' };
  if (!test && isRunningTest) return [{ title: 'Running', ...choose }];
  if (!test)
    return [{ title: 'Show LLVM IR', command: 'mlirLlvm.showLlvmIr', arguments: [source.uri] }];
  const { tools, runLine, prefixes } = test;
  const verdict = test.defiesXfail ? 'passed, but XFAIL says it must fail' : test.verdict;
  const checked = {
    title: literal(`Input of FileCheck ${prefixes}`),
    tooltip: 'The line has several FileChecks. This is what the last that ran has read.',
    command: choose.command,
  };
  const ran = {
    title: literal(tools.map((tool) => path.posix.basename(tool)).join(', ')),
    tooltip: `${tools.join('\n')}\nThe project file can name your own tool.`,
    command: 'mlirLlvm.openProjectFile',
  };
  const passes = {
    title: 'Show Passes',
    command: 'mlirLlvm.showPasses',
    arguments: [source.uri, runLine],
  };
  return [
    { title: `${nameOfRunLine(test)}: ${isRunningTest ? 'running' : verdict}`, ...choose },
    ...(prefixes ? [checked] : []),
    ...(tools.length > 0 ? [ran] : []),
    ...(error?.reason === 'skipped' ? [] : [passes]),
  ];
}

/** Why the listing is not all of the source as it is now. Each leads to the cause. */
export function warningsOf(preview: Preview): vscode.Command[] {
  if (preview.isRunningTest) return [];
  const stale = staleNotice(preview);
  if (stale) return [stale];
  const { gaps = [], test } = preview.translation;
  const faults = test?.failures ?? gaps;
  if (!faults[0]) return [];
  const what = !test ? 'left out' : faults.length > 1 ? 'failures' : 'failure';
  return [
    {
      title: `$(warning)\u00a0${faults.length} ${what}`,
      tooltip: faults.map(({ message }) => message).join('\n'),
      ...commandToShow(preview, faults[0].range),
    },
  ];
}

function notesOf({ translation: { notes, stale } }: Preview): vscode.Command[] {
  if (!notes[0] || stale) return [];
  const text = notes.length > 1 ? `${notes.length} notes` : literal(notes[0]);
  const command = 'mlirLlvm.preview.showNotes';
  return [{ title: `$(info)\u00a0${text}`, tooltip: notes.join('\n'), command }];
}
