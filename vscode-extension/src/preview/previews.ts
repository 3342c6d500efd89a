import { setTimeout } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import type { View } from '../protocol';
import type { Server } from '../server/server';
import { isSource } from '../sources';
import { tabsOf } from '../tabs';
import { isLarge, Preview, previewScheme } from './preview';

/** Each pane's view, by its source, for after a reload. */
const viewsKey = 'previewViews';
/** How long the pane of a closed source waits for a successor, as after a rename or a first save. */
const graceMilliseconds = 1000;

/** Gives each source one preview, and serves it to VS Code as a read-only document. */
export class Previews implements vscode.TextDocumentContentProvider {
  private readonly bySource = new Map<string, Preview>();

  private readonly contentChanged = new vscode.EventEmitter<vscode.Uri>();
  /** VS Code applies the new content as minimal edits, which keeps the scroll position. */
  readonly onDidChange = this.contentChanged.event;

  private readonly updated = new vscode.EventEmitter<Preview>();
  /** A preview's panes show its latest translation. */
  readonly onDidUpdate = this.updated.event;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {
    context.subscriptions.push(
      vscode.workspace.registerTextDocumentContentProvider(previewScheme, this),
      server.onDidSync(({ uri }) => this.ofSource(uri)?.invalidate()),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
        this.ofSource(textEditor.document.uri)?.moveCursor(textEditor.selection.active);
      }),
      vscode.window.onDidChangeVisibleTextEditors(() => {
        for (const preview of this.visible) preview.catchUp();
      }),
      vscode.window.onDidChangeActiveTextEditor((editor) => editor && this.follow(editor)),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        const preview = this.ofPane(document.uri);
        if (preview) this.updated.fire(preview);
      }),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.close(uri)),
      vscode.window.tabGroups.onDidChangeTabs(() => this.rememberViews()),
    );
    void this.restore();
  }

  /** The preview that a document belongs to, as its source or as its pane. */
  of(uri: vscode.Uri | undefined): Preview | undefined {
    return uri && (this.ofPane(uri) ?? this.ofSource(uri));
  }

  get active(): Preview | undefined {
    return this.of(vscode.window.activeTextEditor?.document.uri);
  }

  get visible(): Preview[] {
    return [...this.bySource.values()].filter(({ panes }) => panes.length > 0);
  }

  /** Translates a source, and shows the result beside it. */
  async open({ document, selection }: vscode.TextEditor, view: View): Promise<Preview> {
    const preview = this.ensure(document);
    await preview.changeView(view, selection.active);
    const [tab] = [preview, ...this.visible].flatMap(({ uri }) => tabsOf(uri));
    await vscode.window.showTextDocument(preview.uri, {
      viewColumn: tab?.group.viewColumn ?? vscode.ViewColumn.Beside,
      preserveFocus: true,
      preview: false,
    });
    this.publish(preview);
    return preview;
  }

  provideTextDocumentContent(uri: vscode.Uri): string | undefined {
    return this.ofPane(uri)?.translation.text;
  }

  private ensure(source: vscode.TextDocument): Preview {
    const known = this.ofSource(source.uri);
    const preview =
      known?.source === source ? known : new Preview(source, this.server, (it) => this.publish(it));
    this.bySource.set(source.uri.toString(), preview);
    return preview;
  }

  /** VS Code brings back no tab of a document that an extension has made. */
  private async restore(): Promise<void> {
    const views = this.context.workspaceState.get<Record<string, View>>(viewsKey);
    for (const editor of vscode.window.visibleTextEditors) {
      const view = views?.[editor.document.uri.toString()];
      if (view) await this.open(editor, view);
    }
  }

  /** A pane whose source has gone out of sight gives way to that of the active one. */
  private async follow(editor: vscode.TextEditor): Promise<void> {
    const { document, viewColumn } = editor;
    const orphan = this.visible.find(({ sourceEditors }) => sourceEditors.length === 0);
    if (!orphan || !viewColumn || !isSource(document) || this.ofSource(document.uri)?.panes.length)
      return;
    await this.open(
      editor,
      isLarge(document) ? { ...orphan.view, scope: 'function' } : orphan.view,
    );
    if (orphan.sourceEditors.length === 0)
      await vscode.window.tabGroups.close(tabsOf(orphan.uri), true);
    const { activeTextEditor } = vscode.window;
    if (activeTextEditor && activeTextEditor !== editor) await this.follow(activeTextEditor);
  }

  private ofSource(uri: vscode.Uri): Preview | undefined {
    return this.bySource.get(uri.toString());
  }

  private ofPane(uri: vscode.Uri): Preview | undefined {
    return uri.scheme === previewScheme ? this.bySource.get(uri.query) : undefined;
  }

  private publish(preview: Preview): void {
    this.contentChanged.fire(preview.uri);
    this.rememberViews();
    const document = preview.panes[0]?.document;
    if (!document) return;
    if (document.languageId !== preview.languageId)
      void vscode.languages.setTextDocumentLanguage(document, preview.languageId);
    // New text arrives later, as a change to the document, and is announced then.
    if (document.getText() === preview.translation.text) this.updated.fire(preview);
  }

  private rememberViews(): void {
    const views = Object.fromEntries(
      [...this.bySource]
        .filter(([, { uri }]) => tabsOf(uri).length > 0)
        .map(([source, { view }]) => [source, view]),
    );
    if (!isDeepStrictEqual(views, this.context.workspaceState.get(viewsKey)))
      void this.context.workspaceState.update(viewsKey, views);
  }

  private async close(source: vscode.Uri): Promise<void> {
    const preview = this.ofSource(source);
    if (!preview) return;
    preview.dispose();
    await setTimeout(graceMilliseconds);
    // A change of language closes a document only to open it again.
    if (this.ofSource(source) !== preview || (!preview.source.isClosed && isSource(preview.source)))
      return;
    this.bySource.delete(source.toString());
    await vscode.window.tabGroups.close(tabsOf(preview.uri), true);
  }
}
