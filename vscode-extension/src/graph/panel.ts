import * as vscode from 'vscode';
import { registerCommand, sourceEditor } from '../commands/command';
import { toPlace, toRange } from '../convert';
import { type ControlFlow, controlFlowRequest } from '../protocol';
import type { Server } from '../server/server';
import { isSource } from '../sources';
import { messageOf } from '../text';
import type { FromPage, Mark, ToPage } from './messages';

/** Past these, a layout takes too long and shows too little. */
const mostBlocks = 1000;
const mostEdges = 2500;
const quietMilliseconds = 150;

export function registerControlFlow(context: vscode.ExtensionContext, server: Server): void {
  let panel: GraphPanel | undefined;
  registerCommand(context, 'showControlFlow', (resource) => {
    const editor = sourceEditor(resource);
    panel ??= new GraphPanel(context.extensionUri, server, editor, () => (panel = undefined));
    panel.reveal(editor);
  });
}

/** The graph of the function under the cursor, beside its source. */
class GraphPanel {
  private readonly panel: vscode.WebviewPanel;
  private graph?: ControlFlow;
  private timer?: NodeJS.Timeout;

  constructor(
    root: vscode.Uri,
    private readonly server: Server,
    private editor: vscode.TextEditor,
    onDidClose: () => void,
  ) {
    this.panel = vscode.window.createWebviewPanel(
      'mlirLlvm.controlFlow',
      'Control Flow',
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      {
        enableScripts: true,
        enableForms: false,
        localResourceRoots: ['dist', 'media'].map((it) => vscode.Uri.joinPath(root, it)),
      },
    );
    const { webview } = this.panel;
    const address = (file: string) =>
      webview.asWebviewUri(vscode.Uri.joinPath(root, file)).toString();
    webview.html = `<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src ${webview.cspSource}">
<link rel="stylesheet" href="${address('media/graph.css')}">
<script defer src="${address('dist/graph.js')}"></script>
</html>`;

    const listeners = [
      webview.onDidReceiveMessage((message: FromPage) =>
        message === 'ready' ? this.refresh() : this.goTo(message.clicked),
      ),
      server.onDidSync((document) => document === this.editor.document && this.refresh()),
      vscode.languages.onDidChangeDiagnostics(({ uris }) => {
        if (uris.some((it) => it.toString() === this.editor.document.uri.toString())) this.draw();
      }),
      vscode.window.onDidChangeActiveTextEditor((active) => active && this.follow(active)),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.follow(textEditor)),
    ];
    this.panel.onDidDispose(() => {
      clearTimeout(this.timer);
      this.graph = this.timer = undefined;
      vscode.Disposable.from(...listeners).dispose();
      onDidClose();
    });
  }

  reveal(editor: vscode.TextEditor): void {
    this.panel.reveal(undefined, true);
    this.follow(editor);
  }

  private follow(editor: vscode.TextEditor): void {
    if (!isSource(editor.document)) return;
    if (editor.document !== this.editor.document) this.graph = undefined;
    this.editor = editor;
    if (this.graph && toRange(this.graph.range).contains(editor.selection.active)) this.light();
    else this.refresh();
  }

  private refresh(): void {
    clearTimeout(this.timer);
    const timer = (this.timer = setTimeout(() => void this.fetch(timer), quietMilliseconds));
  }

  private async fetch(timer: NodeJS.Timeout): Promise<void> {
    const { document, selection } = this.editor;
    let notice = 'Put the cursor in a function that has a body.';
    let graph: ControlFlow | null = null;
    try {
      const client = await this.server.connection();
      graph = await client.sendRequest(controlFlowRequest, toPlace(document, selection.active));
    } catch (error) {
      notice = messageOf(error);
    }
    if (timer !== this.timer) return;
    // On its way from one function to the next, the cursor should not blank the page.
    if (graph || this.graph?.version !== document.version) this.graph = graph ?? undefined;
    if (this.graph) this.draw();
    else this.post({ notice });
  }

  private draw(): void {
    if (this.graph?.version !== this.editor.document.version) return;
    const { name, blocks, edges } = this.graph;
    if (blocks.length > mostBlocks || edges.length > mostEdges) {
      this.post({
        notice: `@${name} has ${blocks.length} blocks and ${edges.length} edges, and no more than ${mostBlocks} and ${mostEdges} are drawn. "mlir-llvm-lsp translate --emit=dot" writes any graph for Graphviz.`,
      });
      return;
    }
    const marks = vscode.languages
      .getDiagnostics(this.editor.document.uri)
      .filter(({ severity }) => severity <= vscode.DiagnosticSeverity.Warning)
      .map(({ range, severity, code, message }): Mark => ({
        block: this.blockAt(range.start.line),
        isError: severity === vscode.DiagnosticSeverity.Error,
        code: String(typeof code === 'object' ? code.value : code),
        message,
      }));
    this.post({ drawing: { name, blocks, edges, marks } });
    this.light();
  }

  private blockAt(line: number): number {
    return (
      this.graph?.blocks.findIndex(
        ({ range }) => range.start.line <= line && line <= range.end.line,
      ) ?? -1
    );
  }

  private light(): void {
    this.post({ lit: this.blockAt(this.editor.selection.active.line) });
  }

  private async goTo(index: number): Promise<void> {
    const block = this.graph?.blocks[index];
    if (!block) return;
    const { start } = toRange(block.range);
    const { document, viewColumn } = this.editor;
    await vscode.window.showTextDocument(document, {
      viewColumn,
      selection: new vscode.Range(start, start),
    });
  }

  private post(message: ToPage): void {
    void this.panel.webview.postMessage(message);
  }
}
