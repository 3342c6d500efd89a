// While a pane is optimized, its source shows what LLVM says of each op, and what each function needs.

import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import { LSPErrorCodes, ResponseError } from 'vscode-languageclient/node';
import { toRange } from './convert';
import { showInformation, showWarning } from './notify';
import type { Preview } from './preview/preview';
import type { Previews } from './preview/previews';
import { type Explanation, explainRequest, type Translation } from './protocol';
import { hintsOf, type LineHint } from './remarks';
import type { Server } from './server/server';
import { sourceSelector } from './sources';
import { literal, messageOf } from './text';

/** Nothing is asked until typing has paused for this long. */
const quietMilliseconds = 400;

interface Inquiry {
  translation: Translation;
  cancellation: vscode.CancellationTokenSource;
  answer?: Explanation;
}

export function registerExplain(
  context: vscode.ExtensionContext,
  server: Server,
  previews: Previews,
): void {
  const changed = new vscode.EventEmitter<void>();
  const inquiries = new Map<Preview, Inquiry>();
  let lastFailure: string | undefined;

  async function ask(preview: Preview, inquiry: Inquiry): Promise<void> {
    const { token } = inquiry.cancellation;
    await setTimeout(quietMilliseconds);
    try {
      const client = await server.connection();
      if (token.isCancellationRequested) return;
      inquiry.answer = await client.sendRequest(explainRequest, preview.params, token);
      lastFailure = undefined;
      changed.fire();
    } catch (error) {
      const isRefusal =
        error instanceof ResponseError && error.code === LSPErrorCodes.RequestFailed;
      if (!isRefusal || lastFailure === messageOf(error)) return;
      lastFailure = messageOf(error);
      showWarning(`LLVM's remarks cannot be shown: ${lastFailure}`);
    }
  }

  function update(): void {
    const wanted = previews.visible.filter(
      ({ view, showsTest, translation, mappings }) =>
        view.optLevel && !showsTest && mappings && !translation.stale,
    );
    for (const [preview, { translation, cancellation, answer }] of inquiries) {
      if (wanted.includes(preview) && translation === preview.translation) continue;
      cancellation.cancel();
      inquiries.delete(preview);
      if (answer) changed.fire();
    }
    for (const preview of wanted.filter((it) => !inquiries.has(it))) {
      const inquiry = {
        translation: preview.translation,
        cancellation: new vscode.CancellationTokenSource(),
      };
      inquiries.set(preview, inquiry);
      void ask(preview, inquiry);
    }
  }

  function answerFor({ uri, version }: vscode.TextDocument): Explanation | undefined {
    const preview = previews.of(uri);
    const answer = preview && inquiries.get(preview)?.answer;
    return answer?.version === version ? answer : undefined;
  }

  context.subscriptions.push(
    previews.onDidUpdate(update),
    server.onDidSync(update),
    vscode.window.onDidChangeVisibleTextEditors(update),
    vscode.commands.registerCommand('mlirLlvm.explain.showNotes', (notes: string[]) => {
      for (const note of notes) showInformation(note);
    }),
    vscode.languages.registerInlayHintsProvider(sourceSelector(), {
      onDidChangeInlayHints: changed.event,
      provideInlayHints: (document, range) =>
        hintsOf(answerFor(document)?.remarks ?? [])
          .filter(({ line }) => range.start.line <= line && line <= range.end.line)
          .map((hint) => toInlayHint(document, hint)),
    }),
    vscode.languages.registerCodeLensProvider(sourceSelector(), {
      onDidChangeCodeLenses: changed.event,
      provideCodeLenses(document) {
        const { functions = [], notes = [] } = answerFor(document) ?? {};
        return functions.map(
          ({ range, summary }) =>
            new vscode.CodeLens(toRange(range), {
              title: literal(summary),
              tooltip: notes.join('\n'),
              command: notes.length > 0 ? 'mlirLlvm.explain.showNotes' : '',
              arguments: [notes],
            }),
        );
      },
    }),
  );
}

function toInlayHint(
  document: vscode.TextDocument,
  { line, label, paragraphs }: LineHint,
): vscode.InlayHint {
  const tooltip = new vscode.MarkdownString().appendText(paragraphs.join('\n'));
  // VS Code escapes each space as one that does not break, which keeps the hover from wrapping.
  tooltip.value = tooltip.value.replaceAll('&nbsp;', ' ');
  return Object.assign(new vscode.InlayHint(document.lineAt(line).range.end, label), {
    paddingLeft: true,
    tooltip,
  });
}
