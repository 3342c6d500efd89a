// Lists of LLVM's remarks and of each function's resources. Both optimize the pane, so that the
// source goes on showing the same after the list has closed.

import * as vscode from 'vscode';
import type { Range } from 'vscode-languageclient';
import { toPlace, toPosition } from '../convert';
import { showInformation } from '../notify';
import type { Previews } from '../preview/previews';
import { withProgress } from '../progress';
import { type Explanation, explainRequest, targetRequest, type View } from '../protocol';
import { signs } from '../remarks';
import type { Server } from '../server/server';
import { literal } from '../text';
import { askForTarget } from './chooseTarget';
import { registerCommand, sourceEditor } from './command';

type Row = vscode.QuickPickItem & { range: Range };

function remarkRows({ remarks }: Explanation): Row[] {
  return remarks.map(({ range, kind, pass, message }) => ({
    range,
    label: `${signs[kind]} Line ${range.start.line + 1}`,
    description: pass,
    detail: literal(message),
  }));
}

/** The function that spills most comes first. */
function resourceRows({ functions }: Explanation): Row[] {
  return functions
    .toSorted((a, b) => (b.spills ?? 0) - (a.spills ?? 0))
    .map(({ range, name, summary }) => ({
      range,
      label: literal(`@${name}`),
      detail: literal(summary),
    }));
}

export function registerShowExplanation(
  context: vscode.ExtensionContext,
  server: Server,
  previews: Previews,
): void {
  async function list(
    editor: vscode.TextEditor,
    view: View,
    subject: string,
    rowsOf: (explanation: Explanation) => Row[],
  ): Promise<void> {
    const { document, selection, viewColumn } = editor;
    const client = await server.connection();
    // With no target there are no registers, so nothing is vectorized or spilt.
    const { triple } = await client.sendRequest(targetRequest, toPlace(document, selection.active));
    if (!triple && !(await askForTarget(server))) return;

    const level = previews.of(document.uri)?.view.optLevel ?? 0;
    const optLevel = level === 0 ? 2 : level;
    const output: View = previews.of(document.uri)?.showsTest ? { emit: 'llvm' } : {};
    const { params } = await previews.open(editor, { ...output, ...view, optLevel });
    const explanation = await withProgress('Asking LLVM', (token) =>
      client.sendRequest(explainRequest, params, token),
    );

    const title = `${subject} for this ${params.scope ?? 'module'} at -O${optLevel}`;
    const rows = rowsOf(explanation);
    if (rows.length === 0) {
      showInformation([`There are no ${title}.`, ...explanation.notes].join(' '));
      return;
    }
    const row = await vscode.window.showQuickPick(rows, {
      title: `LLVM's ${title}`,
      matchOnDescription: true,
      matchOnDetail: true,
    });
    if (!row) return;
    const start = toPosition(row.range.start);
    await vscode.window.showTextDocument(document, {
      viewColumn,
      selection: new vscode.Range(start, start),
    });
  }

  registerCommand(context, 'showRemarks', (resource) =>
    list(sourceEditor(resource), {}, 'remarks', remarkRows),
  );
  registerCommand(context, 'showResources', (resource) =>
    list(sourceEditor(resource), { emit: 'asm' }, 'register counts', resourceRows),
  );
}
