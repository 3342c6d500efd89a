import * as vscode from 'vscode';
import { toPlace, toRange } from '../convert';
import { showInformation, showWarning } from '../notify';
import { covers, excerpt, inSelection } from '../preview/mappings';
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

    const labels = selections.flatMap((it) => labelsIn(document, it));
    const lines: string[] = [];
    const leftOut: string[] = [];
    for (const { position } of parts.filter((it) =>
      selections.some((each) => isTouched(it, each, parts)),
    )) {
      const translation = await withProgress('Translating', (token) =>
        client.sendRequest(translateRequest, { ...place, position }, token),
      );
      const { text, mappings, notes, error, extent, gaps = [] } = translation;
      // A chunk's range starts with the lines above its marker, which end the chunk before.
      if (extent && !selections.some((it) => overlaps(toRange(extent), it))) continue;
      // Old output must not pass for the current one.
      if (error) throw new Error(`Cannot translate: ${describeError(error)}`);
      const own = excerpt(
        text,
        mappings,
        // A nested module is copied in its own turn, so the mark of its gap is not.
        selections
          .flatMap((it) => inSelection(mappings, it))
          .filter(({ source }) => covers(translation, source.start)),
        labels.filter((it) => covers(translation, it)),
      );
      for (const { range, message } of gaps)
        if (selections.some((it) => overlaps(toRange(range), it))) leftOut.push(message);
      if (own.some((line) => line.includes('poison')))
        for (const note of notes.filter((it) => it.includes('poison'))) showWarning(note);
      if (lines.length > 0 && own.length > 0) lines.push('');
      for (const line of own) lines.push(line);
    }

    if (leftOut.length > 0) showWarning(`The copy is not complete. ${leftOut.join('; ')}.`);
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

/** Returns the positions of the block labels in the selection. */
function labelsIn(document: vscode.TextDocument, selection: vscode.Selection): vscode.Position[] {
  const labels = [];
  for (let line = selection.start.line; line <= selection.end.line; line++) {
    const [, indent, name] = /^(\s*)(\^[\w$.-]+)\s*(\(|:)/.exec(document.lineAt(line).text) ?? [];
    if (indent === undefined || !name) continue;
    const range = new vscode.Range(line, indent.length, line, indent.length + name.length);
    if (overlaps(range, selection)) labels.push(range.start);
  }
  return labels;
}

/** A selection that only ends where the range starts has none of it, but a bare cursor there has. */
function overlaps(range: vscode.Range, selection: vscode.Selection): boolean {
  const shared = range.intersection(selection);
  return !!shared && (selection.isEmpty || !shared.isEmpty);
}

/** Whether the selection has text in this part that is not all in a module within it. */
function isTouched(part: Part, selection: vscode.Selection, parts: Part[]): boolean {
  const range = toRange(part.range);
  const shared = range.intersection(selection);
  if (!shared || !overlaps(range, selection)) return false;
  return !parts.some(
    (it) =>
      it !== part &&
      it.module &&
      !toRange(it.range).contains(range) &&
      toRange(it.range).contains(shared),
  );
}
