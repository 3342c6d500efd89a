import { setTimeout } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import type { View } from '../protocol';
import type { Server } from '../server/server';
import { isSource } from '../sources';
import { tabsOf } from '../tabs';
import { messageOf } from '../text';
import type { Choices } from './pane';
import { Preview, previewScheme, visitOf } from './preview';

/** What brings the pane back after a reload. */
interface Saved {
  source: string;
  column: vscode.ViewColumn;
  choices: Choices;
}
const savedKey = 'preview';

/** How long the pane of a closed source waits for a successor, as after a rename or a first save. */
const graceMilliseconds = 1000;

/** Tells the window's one preview what the user does, and shows it as a read-only document. */
export class Previews implements vscode.TextDocumentContentProvider {
  private preview?: Preview;
  /** Tabs are changed one step after another, however quickly the source changes. */
  private placing = Promise.resolve();

  private readonly contentChanged = new vscode.EventEmitter<vscode.Uri>();
  /** VS Code applies the new content as minimal edits, which keeps the scroll position. */
  readonly onDidChange = this.contentChanged.event;

  private readonly updated = new vscode.EventEmitter<Preview>();
  /** This fires once a preview's panes show its latest translation. */
  readonly onDidUpdate = this.updated.event;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {
    context.subscriptions.push(
      vscode.workspace.registerTextDocumentContentProvider(previewScheme, this),
      server.onDidSync(({ uri }) => {
        const preview = this.ofSource(uri);
        preview?.state.invalidate();
        void preview?.catchUp();
      }),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
        const preview = this.ofSource(textEditor.document.uri);
        // Of two editors of the source, only one leads.
        if (textEditor === vscode.window.activeTextEditor || preview?.sourceEditors.length === 1)
          preview?.go(visitOf(preview.source, textEditor.selection.active));
      }),
      vscode.window.onDidChangeVisibleTextEditors(() => this.follow()),
      vscode.window.onDidChangeActiveTextEditor(() => this.follow()),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length === 0) return;
        this.ofSource(document.uri)?.state.edit(document.version, contentChanges);
        if (this.ofPane(document.uri)) this.announce();
      }),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.close(uri)),
      vscode.window.tabGroups.onDidChangeTabs(() => {
        this.preview?.releaseTest();
        this.save();
      }),
    );
    void this.restore();
  }

  /** Returns the preview, if the document is its source or its pane. */
  of(uri: vscode.Uri | undefined): Preview | undefined {
    return uri && (this.ofPane(uri) ?? this.ofSource(uri));
  }

  get active(): Preview | undefined {
    return this.of(vscode.window.activeTextEditor?.document.uri);
  }

  /** The preview, if it is on the screen. */
  get visible(): Preview[] {
    return this.preview?.panes.length ? [this.preview] : [];
  }

  /** Shows the translation of a source beside it, or the output of the RUN line with that index. */
  async open(editor: vscode.TextEditor, view: View, runLine?: number): Promise<Preview> {
    const { document, selection, viewColumn } = editor;
    if (paneTabs().length === 0) this.preview = undefined;
    const preview = this.visit(document, selection.active);
    preview.chosenRunLine = runLine;
    void preview.changeView(view);
    const column = paneTabs()[0]?.group.viewColumn;
    await this.place(column && column !== viewColumn ? column : vscode.ViewColumn.Beside);
    await preview.catchUp();
    return preview;
  }

  /** Changes what a pane on the screen shows. A test's output has a tab of another name. */
  async change(preview: Preview, view: View): Promise<void> {
    const { showsTest } = preview;
    const column = preview.panes[0]?.viewColumn;
    void preview.changeView(view);
    if (column && showsTest !== preview.showsTest) await this.place(column);
    await preview.catchUp();
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.ofPane(uri)?.text ?? '';
  }

  private visit(source: vscode.TextDocument, cursor?: vscode.Position, choices?: Choices): Preview {
    const visit = visitOf(source, cursor);
    this.preview ??= new Preview(visit, choices, this.server, () => this.publish());
    this.preview.go(visit);
    return this.preview;
  }

  /** A pane that is on the screen shows the source that has the focus. */
  private follow(): void {
    this.preview?.releaseTest();
    const { activeTextEditor: editor, visibleTextEditors } = vscode.window;
    const pane = visibleTextEditors.find(({ document }) => document.uri.scheme === previewScheme);
    if (!pane?.viewColumn) return;
    if (editor?.viewColumn && editor.viewColumn !== pane.viewColumn && isSource(editor.document)) {
      const isElsewhere = editor.document !== this.preview?.source;
      this.visit(editor.document, editor.selection.active);
      if (isElsewhere) void this.place(pane.viewColumn);
    }
    void this.preview?.catchUp();
  }

  /** Leaves one tab of the pane, which is that of its present source. */
  private place(viewColumn: vscode.ViewColumn): Promise<void> {
    const step = async () => {
      if (!this.preview) return;
      const { uri } = this.preview;
      // VS Code may still hold the document from an earlier visit.
      this.contentChanged.fire(uri);
      const options = { viewColumn, preserveFocus: true, preview: false };
      const pane = await vscode.window.showTextDocument(uri, options);
      const own = tabsOf(uri).filter(({ group }) => group.viewColumn === pane.viewColumn);
      const others = paneTabs().filter((tab) => !own.includes(tab));
      if (own.length > 0) await vscode.window.tabGroups.close(others, true);
      this.publish();
      void this.preview.catchUp();
    };
    return (this.placing = this.placing
      .then(step)
      // A tab may be closed at any moment, which must not stop later steps.
      .catch((error: unknown) => this.server.log.warn(messageOf(error))));
  }

  private ofSource(uri: vscode.Uri): Preview | undefined {
    return this.preview?.source.uri.toString() === uri.toString() ? this.preview : undefined;
  }

  private ofPane(uri: vscode.Uri): Preview | undefined {
    return this.preview?.uri.toString() === uri.toString() ? this.preview : undefined;
  }

  private publish(): void {
    if (!this.preview) return;
    const { uri, panes, languageId } = this.preview;
    this.contentChanged.fire(uri);
    this.save();
    const document = panes[0]?.document;
    if (document && document.languageId !== languageId)
      void vscode.languages.setTextDocumentLanguage(document, languageId);
    // New text arrives later, as a change to the document, and is announced then.
    if (document?.getText() === this.preview.text) this.announce();
  }

  private announce(): void {
    if (this.preview) this.updated.fire(this.preview);
  }

  private save(): void {
    if (!this.preview) return;
    const { uri, source, state } = this.preview;
    const column = tabsOf(uri).find(({ isActive }) => isActive)?.group.viewColumn;
    const saved = column && { source: source.uri.toString(), column, choices: state.choices };
    if (!isDeepStrictEqual(saved, this.context.workspaceState.get(savedKey)))
      void this.context.workspaceState.update(savedKey, saved);
  }

  /** VS Code brings back no tab of a document that an extension has made, but may keep its column. */
  private async restore(): Promise<void> {
    const saved = this.context.workspaceState.get<Saved>(savedKey);
    const uri = saved && vscode.Uri.parse(saved.source);
    if (!uri || tabsOf(uri).length === 0) return;
    const source = await vscode.workspace.openTextDocument(uri);
    const editor = vscode.window.visibleTextEditors.find(({ document }) => document === source);
    this.visit(source, editor?.selection.active, saved.choices);
    await this.place(saved.column);
  }

  private async close(source: vscode.Uri): Promise<void> {
    if (!this.ofSource(source)) return;
    await setTimeout(graceMilliseconds);
    const preview = this.ofSource(source);
    // A change of language closes a document only to open it again.
    if (preview && (preview.source.isClosed || !isSource(preview.source)))
      await vscode.window.tabGroups.close(paneTabs(), true);
  }
}

function paneTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(
      ({ input }) => input instanceof vscode.TabInputText && input.uri.scheme === previewScheme,
    );
}
