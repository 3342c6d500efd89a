import * as vscode from 'vscode';
import { toPlace, toRange } from '../convert';
import { showInformation, showWarning } from '../notify';
import { excerpt, inSelection } from '../preview/mappings';
import { withProgress } from '../progress';
import { type Part, partsRequest, translateRequest } from '../protocol';
import type { Server } from '../server/server';
import { describeError } from '../text';
import { registerCommand, sourceEditor } from './command';

export function registerCopy(context: vscode.ExtensionContext, server: Server): void {
  registerCommand(context, 'copyLlvmIr', async (resource) => {
    const { document, selection, selections } = sourceEditor(resource);
    const client = await server.connection();
    const place = toPlace(document, selection.start);
    const parts = await client.sendRequest(partsRequest, place);

    const lines: string[] = [];
    for (const { position } of parts.filter((it) =>
      selections.some((each) => isTouched(it, each, parts)),
    )) {
      const { text, mappings, notes, error } = await withProgress('Translating', (token) =>
        client.sendRequest(translateRequest, { ...place, position }, token),
      );
      // Old output must not pass for the current one.
      if (error) throw new Error(`Cannot translate: ${describeError(error)}`);
      const own = excerpt(
        text,
        mappings,
        selections.flatMap((it) => inSelection(mappings, it)),
      );
      if (own.some((line) => line.includes('poison')))
        for (const note of notes.filter((it) => it.includes('poison'))) showWarning(note);
      if (lines.length > 0 && own.length > 0) lines.push('');
      for (const line of own) lines.push(line);
    }

    if (lines.length === 0) {
      showInformation('The selection has no instructions of its own in LLVM IR.');
      return;
    }
    await vscode.env.clipboard.writeText(`${lines.join('\n')}\n`);
    vscode.window.setStatusBarMessage(
      `Copied ${lines.length} ${lines.length === 1 ? 'line' : 'lines'} of LLVM IR`,
      5000,
    );
  });
}

/** Whether the selection has text in this part that is not all in a module within it. */
function isTouched(part: Part, selection: vscode.Selection, parts: Part[]): boolean {
  const range = toRange(part.range);
  const shared = range.intersection(selection);
  if (!shared || (shared.isEmpty && !selection.isEmpty)) return false;
  return !parts.some(
    (it) =>
      it !== part &&
      it.module &&
      !toRange(it.range).contains(range) &&
      toRange(it.range).contains(shared),
  );
}
