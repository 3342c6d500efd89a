// Links a source and its pane both ways. The editor that has the focus leads, and the other is only
// painted and scrolled. No selection is ever moved, so the two cannot chase each other.

import * as vscode from 'vscode';
import { toRange } from '../convert';
import type { Mapping } from '../protocol';
import { atTargetLine, inSelection, lastLine, nearSourcePosition } from './mappings';
import { type Preview, previewScheme } from './preview';
import type { Previews } from './previews';

export function registerLinking(context: vscode.ExtensionContext, previews: Previews): void {
  const color = new vscode.ThemeColor('mlirLlvm.linkedBackground');
  const highlight = vscode.window.createTextEditorDecorationType({
    backgroundColor: color,
    overviewRulerColor: color,
    isWholeLine: true,
    // Text that arrives after the highlight must not stretch it.
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });
  /** What the pane showed when it was last updated. */
  let subject: symbol | undefined;

  function paint(preview: Preview): void {
    const linked = linkedMappings(preview);
    if (!linked) return; // VS Code moves the old highlight along with the edit, without a flicker.
    for (const editor of preview.sourceEditors)
      editor.setDecorations(highlight, linked.map(sourceRange));
    for (const pane of preview.panes) pane.setDecorations(highlight, linked.map(targetRange));
  }

  function repaintAll(): void {
    const visible = previews.visible;
    for (const editor of vscode.window.visibleTextEditors)
      if (!visible.some(({ source }) => source === editor.document))
        editor.setDecorations(highlight, []);
    visible.forEach(paint);
  }

  context.subscriptions.push(
    highlight,
    vscode.window.onDidChangeVisibleTextEditors(repaintAll),
    vscode.window.onDidChangeActiveTextEditor(repaintAll),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor, kind }) => {
      const preview = previews.of(textEditor.document.uri);
      if (!preview?.panes.length || textEditor !== vscode.window.activeTextEditor) return;
      paint(preview);
      // New text shifts a pane's cursor too, but that is not a request to scroll the source.
      if (kind !== undefined || !isPane(textEditor)) reveal(preview);
    }),
    previews.onDidUpdate((preview) => {
      repaintAll();
      const before = subject;
      subject = preview.state.shown?.subject;
      // After an edit the scroll position stays. In another view, function or chunk it means nothing.
      if (before !== subject || preview.panes.some(isScrolledPastEnd)) scrollToCursor(preview);
      // An edit of a check can move its match anywhere.
      else if (preview.showsTest && leader(preview)?.document === preview.source) reveal(preview);
    }),
  );
}

function isPane({ document }: vscode.TextEditor): boolean {
  return document.uri.scheme === previewScheme;
}

/** Returns the preview's editor that has the focus, if any has. */
function leader({ panes, sourceEditors }: Preview): vscode.TextEditor | undefined {
  return [...sourceEditors, ...panes].find((editor) => editor === vscode.window.activeTextEditor);
}

function linkedMappings(preview: Preview): Mapping[] | undefined {
  const { mappings } = preview;
  const editor = leader(preview);
  if (!editor) return [];
  if (!mappings) return undefined;
  return isPane(editor)
    ? atTargetLine(mappings, editor.selection.active.line)
    : inSelection(mappings, editor.selection);
}

function reveal(preview: Preview): void {
  const editor = leader(preview);
  const [first] = linkedMappings(preview) ?? [];
  if (!editor || !first) return;
  const [followers, { start }] = isPane(editor)
    ? [preview.sourceEditors, first.source]
    : [preview.panes, first.target];
  const line = new vscode.Range(start.line, 0, start.line, 0);
  for (const follower of followers)
    follower.revealRange(line, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}

/** When its text shrinks, VS Code leaves only the last line on the screen, and that is empty. */
function isScrolledPastEnd({ visibleRanges: [shown], document }: vscode.TextEditor): boolean {
  return !!shown && shown.start.line > 0 && shown.start.line >= document.lineCount - 2;
}

function scrollToCursor({ mappings = [], panes, state }: Preview): void {
  const line = nearSourcePosition(mappings, state.visit.cursor)?.target.start.line ?? 0;
  for (const pane of panes)
    pane.revealRange(new vscode.Range(line, 0, line, 0), vscode.TextEditorRevealType.InCenter);
}

function sourceRange({ source }: Mapping): vscode.Range {
  return toRange(source);
}

function targetRange({ target }: Mapping): vscode.Range {
  return new vscode.Range(target.start.line, 0, lastLine(target), 0);
}
