import * as vscode from 'vscode';
import type { View } from '../protocol';
import type { Server } from '../server/server';
import { Preview, previewScheme } from './preview';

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
    context: vscode.ExtensionContext,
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
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        const preview = this.ofPane(document.uri);
        if (preview) this.updated.fire(preview);
      }),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.close(uri)),
    );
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
    const preview =
      this.ofSource(document.uri) ?? new Preview(document, this.server, (it) => this.publish(it));
    this.bySource.set(document.uri.toString(), preview);
    await preview.changeView(view, selection.active);
    const [tab] = [preview, ...this.visible].flatMap(tabsOf);
    await vscode.window.showTextDocument(preview.uri, {
      viewColumn: tab?.group.viewColumn ?? vscode.ViewColumn.Beside,
      preserveFocus: true,
      preview: false,
    });
    this.publish(preview);
    return preview;
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.ofPane(uri)?.translation.text ?? 'The source of this preview has been closed.';
  }

  private ofSource(uri: vscode.Uri): Preview | undefined {
    return this.bySource.get(uri.toString());
  }

  private ofPane(uri: vscode.Uri): Preview | undefined {
    return uri.scheme === previewScheme ? this.bySource.get(uri.query) : undefined;
  }

  private publish(preview: Preview): void {
    this.contentChanged.fire(preview.uri);
    const document = preview.panes[0]?.document;
    if (!document) return;
    if (document.languageId !== preview.languageId)
      void vscode.languages.setTextDocumentLanguage(document, preview.languageId);
    // New text arrives later, as a change to the document, and is announced then.
    if (document.getText() === preview.translation.text) this.updated.fire(preview);
  }

  private async close(source: vscode.Uri): Promise<void> {
    const preview = this.ofSource(source);
    if (!preview) return;
    this.bySource.delete(source.toString());
    preview.dispose();
    await vscode.window.tabGroups.close(tabsOf(preview), true);
  }
}

function tabsOf({ uri }: Preview): vscode.Tab[] {
  return vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(
      ({ input }) =>
        input instanceof vscode.TabInputText && input.uri.toString() === uri.toString(),
    );
}
