import type * as vscode from 'vscode';
import type { LanguageClient, Position } from 'vscode-languageclient/node';
import type { Change } from '../preview/anchors';
import { compare } from '../preview/mappings';
import { type RunLine, runLinesRequest } from '../protocol';

/** A position is undefined once an edit has replaced its text. */
interface Anchor {
  uri: string;
  runLine?: Position;
  cursor?: Position;
}

/** Returns where the character before a position ends after a change, unless that replaces it. */
function moved(position: Position, { range: { start, end }, text }: Change): Position | undefined {
  if (compare(start, position) >= 0) return position;
  if (compare(end, position) > 0) return undefined;
  const added = text.split('\n').length - 1;
  const line = position.line + added - (end.line - start.line);
  if (end.line < position.line) return { line, character: position.character };
  const typedEnd =
    added > 0 ? text.length - text.lastIndexOf('\n') - 1 : start.character + text.length;
  return { line, character: typedEnd + position.character - end.character };
}

/** Follows the RUN line and the cursor of each Show Passes through the edits of its test. */
export class TestAnchors {
  private readonly anchors: Anchor[] = [];

  /** Returns the anchor's number. */
  add(uri: string, { range }: RunLine, cursor: Position): number {
    // A place within the keyword moves with it, whatever is typed in front.
    const runLine = { line: range.start.line, character: range.start.character + 1 };
    return this.anchors.push({ uri, runLine, cursor }) - 1;
  }

  follow({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    for (const anchor of this.anchors.filter(({ uri }) => uri === document.uri.toString()))
      for (const change of contentChanges) {
        const { runLine, cursor } = anchor;
        const { start } = change.range;
        anchor.runLine = runLine && moved(runLine, change);
        // An edit that starts on the cursor's line starts in its chunk.
        anchor.cursor =
          cursor && (moved(cursor, change) ?? (start.line === cursor.line ? start : undefined));
      }
  }

  /** Returns the anchor's RUN line and cursor in the present text. */
  async resolve(
    client: LanguageClient,
    number: number,
  ): Promise<{ line: RunLine; position?: Position }> {
    const { uri = '', runLine, cursor } = this.anchors[number] ?? {};
    const position = { line: cursor?.line ?? 0, character: 0 };
    const lines = await client.sendRequest(runLinesRequest, { textDocument: { uri }, position });
    const line = lines.find((it) => it.isReproducer || it.range.start.line === runLine?.line);
    if (!line) throw new Error('The RUN line has been replaced. Run Show Passes again.');
    if (!cursor && line.command.includes('split-input-file'))
      throw new Error('The chunk has been replaced. Run Show Passes again.');
    return { line, position };
  }
}
