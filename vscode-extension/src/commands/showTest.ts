// Show Test Output and Show Passes, which both start from one of a test's RUN lines.

import * as vscode from 'vscode';
import { toPlace, toPosition } from '../convert';
import type { Previews } from '../preview/previews';
import { type RunLine, runLinesRequest } from '../protocol';
import type { Server } from '../server/server';
import { literal } from '../text';
import { reportingFailure, sourceEditor } from './command';

/** Asks the user only if there is more than one. */
async function pick(lines: RunLine[]): Promise<RunLine | undefined> {
  if (lines.length === 0) throw new Error('This file has no RUN line, and is no crash reproducer.');
  if (lines.length === 1) return lines[0];
  const rows = lines.map((line) => ({
    label: `Line ${line.range.start.line + 1}`,
    detail: literal(line.command),
    line,
  }));
  const row = await vscode.window.showQuickPick(rows, { title: 'RUN Line', matchOnDetail: true });
  return row?.line;
}

async function runLinesAt(server: Server, { document, selection }: vscode.TextEditor) {
  const client = await server.connection();
  return client.sendRequest(runLinesRequest, toPlace(document, selection.active));
}

/** Registers `mlirLlvm.<name>`. A code lens passes it the index of its RUN line. */
export function registerRunLineCommand(
  context: vscode.ExtensionContext,
  server: Server,
  name: string,
  run: (editor: vscode.TextEditor, line: RunLine) => Promise<unknown>,
): void {
  async function start(resource: unknown, index: unknown): Promise<void> {
    const editor = sourceEditor(resource instanceof vscode.Uri ? resource : undefined);
    const lines = await runLinesAt(server, editor);
    const line = await pick(
      lines.filter((it) => (typeof index === 'number' ? it.index === index : it.suitsPosition)),
    );
    if (line) await run(editor, line);
  }
  context.subscriptions.push(
    vscode.commands.registerCommand(`mlirLlvm.${name}`, (resource?: unknown, index?: unknown) =>
      reportingFailure(() => start(resource, index)),
    ),
  );
}

export function registerShowTestOutput(
  context: vscode.ExtensionContext,
  server: Server,
  previews: Previews,
): void {
  async function show(editor: vscode.TextEditor, line: RunLine): Promise<void> {
    // The pane follows the cursor, so that must not stay on what belongs to another RUN line.
    const start = toPosition(line.range.start);
    if (!line.suitsPosition) editor.selection = new vscode.Selection(start, start);
    await previews.open(editor, { emit: 'test' }, line.index);
  }

  async function chooseAgain(): Promise<void> {
    const editor = sourceEditor(previews.visible[0]?.source.uri);
    const line = await pick(await runLinesAt(server, editor));
    if (line) await show(editor, line);
  }

  registerRunLineCommand(context, server, 'showTestOutput', show);
  context.subscriptions.push(
    vscode.commands.registerCommand('mlirLlvm.preview.chooseRunLine', () =>
      reportingFailure(chooseAgain),
    ),
  );
}
