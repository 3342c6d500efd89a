import { createHash } from 'node:crypto';
import * as vscode from 'vscode';
import type { Side } from '../protocol';

/** What a diff editor shows. */
export interface Difference extends Record<Side, string> {
  title: string;
}

/** What the URI of one side of a difference holds. */
export interface Address<Subject> {
  subject: Subject;
  side: Side;
  digest: string;
}

export function digestOf({ title, before, after }: Difference): string {
  const hash = createHash('sha256');
  for (const text of [title, before, after]) hash.update(text).update('\0');
  return hash.digest('hex').slice(0, 16);
}

/**
 * Opens differences in the diff editor, and serves their sides as read-only documents. A side's URI
 * holds a digest of the title and both texts, so a tab never shows other text than it was named for.
 */
export class Differences<Subject> implements vscode.TextDocumentContentProvider {
  /** One answer serves both sides. */
  private last?: { digest: string; difference: Promise<Difference> };

  /** `fetch` is for a side that VS Code asks for after a later difference has been shown. */
  constructor(
    private readonly scheme: string,
    private readonly fetch: (subject: Subject) => Promise<Difference>,
  ) {}

  register(): vscode.Disposable {
    return vscode.workspace.registerTextDocumentContentProvider(this.scheme, this);
  }

  addressOf(uri: vscode.Uri | undefined): Address<Subject> | undefined {
    return uri?.scheme === this.scheme ? (JSON.parse(uri.query) as Address<Subject>) : undefined;
  }

  async provideTextDocumentContent(uri: Pick<vscode.Uri, 'path' | 'query'>): Promise<string> {
    const { subject, side, digest } = JSON.parse(uri.query) as Address<Subject>;
    if (this.last?.digest !== digest) this.last = { digest, difference: this.fetch(subject) };
    const difference = await this.last.difference.catch((error: unknown) => {
      this.last = undefined;
      throw error;
    });
    if (digestOf(difference) === digest) return difference[side];
    const comment = uri.path.endsWith('.ll') ? ';' : '//';
    return `${comment} The file has changed since this tab was opened.\n`;
  }

  /** The sides' file names end in `suffix`, which gives them their language. */
  async show(
    subject: Subject,
    difference: Difference,
    suffix: string,
    line?: number,
  ): Promise<void> {
    const digest = digestOf(difference);
    this.last = { digest, difference: Promise.resolve(difference) };
    const [before, after] = (['before', 'after'] as const).map((side) =>
      vscode.Uri.from({
        scheme: this.scheme,
        path: `/${side}${suffix}`,
        query: JSON.stringify({ subject, side, digest } satisfies Address<Subject>),
      }),
    );
    const selection = line === undefined ? undefined : new vscode.Range(line, 0, line, 0);
    await vscode.commands.executeCommand('vscode.diff', before, after, difference.title, {
      selection,
    });
  }
}
