// Compare with...: two modules without the noise of names, or two logs at the pass where they
// diverge.

import * as vscode from 'vscode';
import { registerCommand } from '../commands/command';
import { showInformation } from '../notify';
import { withProgress } from '../progress';
import { type CompareParams, compareRequest } from '../protocol';
import type { Server } from '../server/server';
import { changeScheme, isSource } from '../sources';
import { activeUri } from '../tabs';
import { literal } from '../text';
import { Differences } from './differences';
import { shortName } from './log';
import { fileEndings } from './recognize';

const comparisonScheme = 'mlir-llvm-comparison';
const mostFiles = 2000;

async function pickOther(first: vscode.Uri): Promise<vscode.Uri | undefined> {
  const open = vscode.workspace.textDocuments
    .filter((it) => isSource(it) && it.uri.scheme !== changeScheme)
    .map(({ uri }) => uri);
  const itemsOf = (found: vscode.Uri[]) => {
    const sorted = found.sort((a, b) => a.path.localeCompare(b.path));
    const files = new Map([...open, ...sorted].map((uri) => [uri.toString(), uri]));
    files.delete(first.toString());
    return [
      ...[...files.values()].map((uri) => ({
        label: literal(vscode.workspace.asRelativePath(uri)),
        uri,
      })),
      { label: 'Browse...', alwaysShow: true, uri: undefined },
    ];
  };
  const pattern = `**/*.{mlirbc,${fileEndings.flatMap((it) => [it, `${it}.gz`]).join(',')}}`;
  const items = vscode.workspace.findFiles(pattern, undefined, mostFiles).then(itemsOf);
  const item = await vscode.window.showQuickPick(items, {
    placeHolder: `The module or log to compare ${shortName(first)} with`,
  });
  if (!item || item.uri) return item?.uri;
  return (await vscode.window.showOpenDialog({ openLabel: 'Compare' }))?.[0];
}

export function registerCompare(context: vscode.ExtensionContext, server: Server): void {
  let report: vscode.OutputChannel | undefined;

  async function compare(params: CompareParams) {
    const client = await server.connection();
    const answer = await withProgress('Comparing', (token) =>
      client.sendRequest(compareRequest, params, token),
    );
    const names = [params.left, params.right]
      .map(({ uri }) => shortName(vscode.Uri.parse(uri)))
      .join(' ↔ ');
    return { ...answer, title: answer.title ? `${answer.title} · ${names}` : names };
  }
  const comparisons = new Differences(comparisonScheme, compare);

  async function compareWith(resource = activeUri()): Promise<void> {
    if (!resource) throw new Error('Open a module or a pass log first.');
    const other = await pickOther(resource);
    if (!other) return;
    const params = { left: { uri: resource.toString() }, right: { uri: other.toString() } };
    const comparison = await compare(params);
    const { isSame, title, summary } = comparison;
    if (isSame) showInformation(`There is no difference: ${title}`);
    else await comparisons.show(params, comparison, '.mlir');

    // The panel is as wide as the editors, and stays in sight while the difference scrolls.
    report?.clear();
    if (summary.length === 0) return;
    report ??= vscode.window.createOutputChannel('MLIR Comparison');
    report.replace([title, ...summary, ''].join('\n'));
    report.show(true);
  }

  context.subscriptions.push(comparisons.register(), { dispose: () => report?.dispose() });
  registerCommand(context, 'compareWith', compareWith);
}
