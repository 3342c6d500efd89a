import * as vscode from 'vscode';
import type { Dump, LogFinding } from '../protocol';
import { sourceLines } from '../text';
import { type PassReader, shownNumber, titleOf } from './log';

export type Entry = Dump | LogFinding;

function iconOf(findings: LogFinding[]): vscode.ThemeIcon {
  const kind = findings.some(({ severity }) => severity === 1) ? 'error' : 'warning';
  return new vscode.ThemeIcon(kind, new vscode.ThemeColor(`list.${kind}Foreground`));
}

/** The content of the Passes view: dumps, and under each the findings that it is the first to have. */
export class PassTree implements vscode.TreeDataProvider<Entry> {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;

  private showsAll = false;

  constructor(private readonly reader: PassReader) {
    reader.onDidChange(() => this.changed.fire());
  }

  get dumps(): Dump[] {
    return (this.reader.list?.dumps ?? []).filter(
      ({ changed, failed, cutShort }) => this.showsAll || changed || failed || cutShort,
    );
  }

  async showAll(showsAll: boolean): Promise<void> {
    this.showsAll = showsAll;
    this.changed.fire();
    await vscode.commands.executeCommand('setContext', 'mlirLlvm.showsAllPasses', showsAll);
  }

  getChildren(parent?: Entry): Entry[] {
    if (!parent) return this.dumps;
    return 'number' in parent ? this.findingsOf(parent) : [];
  }

  getParent(entry: Entry): Dump | undefined {
    return 'number' in entry ? undefined : this.reader.list?.dumps[entry.dump - 1];
  }

  getTreeItem(entry: Entry): vscode.TreeItem {
    const command = { command: 'mlirLlvm.passes.open', title: 'Open', arguments: [entry] };
    if (!('number' in entry))
      return Object.assign(new vscode.TreeItem(entry.message), {
        description: entry.code,
        tooltip: [entry.message, ...sourceLines(entry.source)].join('\n'),
        iconPath: iconOf([entry]),
        command,
      });

    const findings = this.findingsOf(entry);
    const source = this.reader.list?.source ?? { uri: '' };
    const { Expanded, None } = vscode.TreeItemCollapsibleState;
    const plainIcon = entry.failed || entry.cutShort ? 'close' : entry.changed ? 'diff' : 'blank';
    return Object.assign(
      new vscode.TreeItem(titleOf(source, entry), findings.length > 0 ? Expanded : None),
      {
        // VS Code keeps an item's first state, and its findings come later.
        id: `${this.reader.list?.name}/${entry.number}/${findings.length}`,
        description: [
          `#${shownNumber(source, entry.number)}`,
          entry.symbol && `@${entry.symbol}`,
          entry.failed && 'failed',
          entry.cutShort ? 'cut short' : !entry.changed && 'no change',
        ]
          .filter(Boolean)
          .join(' '),
        iconPath: findings.length > 0 ? iconOf(findings) : new vscode.ThemeIcon(plainIcon),
        command,
      },
    );
  }

  private findingsOf({ number }: Dump): LogFinding[] {
    return this.reader.list?.findings?.filter(({ dump }) => dump === number) ?? [];
  }
}
