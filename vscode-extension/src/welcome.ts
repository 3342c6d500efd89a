// The walkthrough that the manifest declares: when it opens, and the examples that its steps open.

import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import { registerCommand, reportingFailure } from './commands/command';

const welcomedKey = 'welcomed';

/**
 * VS Code reads extensions' walkthroughs on first use, within five seconds, and until then shows its
 * own in their place. Marking a step as not done starts that reading, and fails until it has ended.
 */
async function waitForStep(id: string): Promise<void> {
  for (let tries = 0; tries < 50; ++tries) {
    try {
      await vscode.commands.executeCommand('welcome.markStepIncomplete', id);
      return;
    } catch {
      await setTimeout(100);
    }
  }
}

export function registerWelcome(context: vscode.ExtensionContext): void {
  const tour = `${context.extension.id}#tour`;
  let examples: string | undefined;

  function openWalkthrough(options = { inactive: false }): Thenable<unknown> {
    return vscode.commands.executeCommand('workbench.action.openWalkthrough', tour, options);
  }

  /** The steps invite edits, so each window has a copy of its own. */
  async function copyExamples(): Promise<string> {
    const folder = await fs.mkdtemp(path.join(os.tmpdir(), 'mlir-examples-'));
    await fs.cp(context.asAbsolutePath('dist/examples'), folder, { recursive: true });
    return folder;
  }

  async function openExample(name: string, command?: string): Promise<void> {
    examples ??= await copyExamples();
    const uri = vscode.Uri.file(path.join(examples, path.basename(name)));
    const show = () => vscode.window.showTextDocument(uri, { preview: false });
    const run = () => command && vscode.commands.executeCommand(`mlirLlvm.${command}`, uri);
    // A log's tab offers the Passes view unless that has been asked for. Other commands need the tab.
    for (const step of command === 'openPassLog' ? [run, show] : [show, run]) await step();
  }

  /** VS Code opens a walkthrough only in a window that saw the extension being installed. */
  async function welcomeOnce(): Promise<void> {
    const walkthroughs = vscode.workspace.getConfiguration('workbench.welcomePage.walkthroughs');
    if (context.globalState.get(welcomedKey) || !walkthroughs.get('openOnInstall')) return;
    void context.globalState.update(welcomedKey, true);
    await waitForStep(`${tour}#fix`);
    await openWalkthrough({ inactive: !!vscode.window.activeTextEditor });
  }

  registerCommand(context, 'openWalkthrough', () => openWalkthrough());
  // An extension's own page in VS Code drops every picture that is not on the web.
  registerCommand(context, 'openGuide', () =>
    vscode.commands.executeCommand(
      'markdown.showPreview',
      vscode.Uri.joinPath(context.extensionUri, 'readme.md'),
    ),
  );
  context.subscriptions.push(
    vscode.commands.registerCommand('mlirLlvm.openExample', (name: string, command?: string) =>
      reportingFailure(() => openExample(name, command)),
    ),
  );
  void welcomeOnce();
}
