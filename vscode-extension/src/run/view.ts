import * as vscode from 'vscode';
import { toPlace, toRange } from '../convert';
import type { Place } from '../protocol';
import type { Server } from '../server/server';
import { sourceSelector } from '../sources';
import { literal } from '../text';
import { type Run, runCommand, type Runs, stopCommand } from './protocol';

const icons: Record<Run['status'], string> = {
  running: 'loading~spin',
  error: 'circle-slash',
  returned: 'pass',
  exited: 'pass',
  fault: 'error',
  unsupported: 'warning',
  limit: 'warning',
};
/** A longer lens would push the controls after it out of sight. */
const mostLensCharacters = 60;
const showOutputCommand = 'mlirLlvm.run.showOutput';

/**
 * Shows what the server says of its runs: a lens above each function, the ops that have not run,
 * and one run's output. The values and the faults come as inlay hints and diagnostics.
 */
export class RunView {
  private readonly documents = new Map<string, Runs>();
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly dimmed = vscode.window.createTextEditorDecorationType({ opacity: '0.4' });
  private readonly output = vscode.window.createOutputChannel('MLIR Run');
  /** The run whose output is shown. One that is awaited brings the panel up if it prints. */
  private followed?: { uri: string; name: string; isAwaited: boolean };

  constructor(context: vscode.ExtensionContext, server: Server) {
    context.subscriptions.push(
      this.dimmed,
      this.output,
      server.onDidChangeRuns((runs) => {
        this.documents.set(runs.uri, runs);
        this.update();
        this.updateOutput();
      }),
      server.onDidChangeState(() => {
        this.documents.clear();
        this.update();
      }),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.documents.delete(uri.toString())),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (this.documents.has(document.uri.toString())) this.dim();
      }),
      vscode.window.onDidChangeVisibleTextEditors(() => this.dim()),
      vscode.window.onDidChangeActiveTextEditor(() => this.update()),
      vscode.commands.registerCommand(showOutputCommand, (uri: string, name: string) => {
        this.followed = { uri, name, isAwaited: false };
        this.updateOutput();
        this.output.show(true);
      }),
      vscode.languages.registerCodeLensProvider(sourceSelector(), {
        onDidChangeCodeLenses: this.changed.event,
        provideCodeLenses: (document) =>
          this.runsOf(document).flatMap((run) => lensesOf(document, run)),
      }),
    );
  }

  /** The user is about to start this run. */
  expect(uri: string, name: string): void {
    this.followed = { uri, name, isAwaited: true };
  }

  find(uri: string, name: string): Run | undefined {
    return this.documents.get(uri)?.runs.find((it) => it.function === name);
  }

  private runsOf(document?: vscode.TextDocument): Run[] {
    const known = document && this.documents.get(document.uri.toString());
    if (!known || known.version === document.version) return known?.runs ?? [];
    // The lens stays, so that the text does not jump, but its result is of another text.
    return known.runs.map((it) => ({
      function: it.function,
      range: it.range,
      status: 'running',
      summary: 'running',
    }));
  }

  private update(): void {
    this.dim();
    this.changed.fire();
    const isRunning = this.runsOf(vscode.window.activeTextEditor?.document).length > 0;
    void vscode.commands.executeCommand('setContext', 'mlirLlvm.hasRuns', isRunning);
  }

  private dim(): void {
    for (const editor of vscode.window.visibleTextEditors) {
      const known = this.documents.get(editor.document.uri.toString());
      const ranges = known?.version === editor.document.version ? known.notRun : [];
      editor.setDecorations(this.dimmed, ranges.map(toRange));
    }
  }

  private updateOutput(): void {
    const { followed } = this;
    const run = followed && this.find(followed.uri, followed.name);
    if (!run) return;
    const { call = `@${run.function}`, printed = '', outputs = '', summary, steps } = run;
    const count = steps === undefined ? '' : ` (${steps.toLocaleString('en')} steps)`;
    this.output.replace(`${printed}${outputs}${call} ${summary}${count}\n`);
    if (run.status === 'running') return;
    if (followed.isAwaited && printed) this.output.show(true);
    followed.isAwaited = false;
  }
}

function threadLens(thread: string, place: Place): vscode.Command {
  return {
    title: `${thread.replace(/^t/, 'T')}...`,
    tooltip: 'Choose the thread whose values are shown',
    command: 'mlirLlvm.run.askForThread',
    arguments: [place],
  };
}

function lensesOf(document: vscode.TextDocument, run: Run): vscode.CodeLens[] {
  const range = document.validateRange(toRange(run.range));
  const place = toPlace(document, range.start);
  const { summary, stop, thread } = run;
  const cut = summary.length > mostLensCharacters;
  const outcome = {
    title: `$(${icons[run.status]})\u00a0${literal(summary.slice(0, mostLensCharacters))}${cut ? '…' : ''}`,
    tooltip: `${run.call ?? `@${run.function}`} ${summary}`,
  };
  const output = { command: showOutputCommand, arguments: [place.textDocument.uri, run.function] };
  const commands: vscode.Command[] = [
    stop
      ? {
          ...outcome,
          command: 'vscode.open',
          arguments: [document.uri, { selection: toRange(stop) }],
        }
      : { ...outcome, ...output },
    ...(thread ? [threadLens(thread, place)] : []),
    { title: 'Output', ...output },
    { title: 'Arguments...', command: 'mlirLlvm.run.askForArguments', arguments: [place] },
    { title: 'Run Again', command: runCommand, arguments: [place] },
    { title: 'Stop', command: stopCommand, arguments: [place] },
  ];
  return commands.map((command) => new vscode.CodeLens(range, command));
}
