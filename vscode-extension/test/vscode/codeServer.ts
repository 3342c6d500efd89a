import { type ChildProcess, execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { codeServerPrefix, ptxasFolder } from '../paths';

// Not bin/code-server: that wrapper takes `node` from PATH and splits arguments at spaces.
const node = `${codeServerPrefix}/bin/node`;
const entry = `${codeServerPrefix}/share/code-server/out/node/entry.js`;

const quietWorkbench = {
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  // Playwright scrolls when it retries a click, which could put its target under a sticky line.
  'editor.scrollBeyondLastLine': false,
  'editor.stickyScroll.enabled': false,

  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.enabled': false,
  'remote.autoForwardPorts': false,
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'window.autoDetectColorScheme': true,
  'workbench.enableExperiments': false,
  // The mouse rests on what it clicked, whose tooltip would cover the next row or tab for good.
  'workbench.hover.delay': 3_600_000,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
};

/** Keys for the commands that tidy up after every test, where the palette would take a second. */
export const tidyingKeys = {
  closeEditor: { key: 'Control+Alt+F9', command: 'workbench.action.revertAndCloseActiveEditor' },
  clearNotifications: { key: 'Control+Alt+F10', command: 'notifications.clearAll' },
};

/** VS Code's server side on loopback, with throwaway state and a copy of the test workspace. */
export class CodeServer {
  readonly root = fs.mkdtempSync(path.join(os.tmpdir(), 'vscode-'));
  readonly workspace = `${this.root}/my project`;

  private readonly command = [
    entry,
    '--user-data-dir',
    `${this.root}/user`,
    '--extensions-dir',
    `${this.root}/extensions`,
  ];
  // Nothing else is inherited, so no setting of the developer's reaches the editor.
  private readonly env = {
    PATH: `/usr/bin:/bin:${ptxasFolder}`,
    HOME: this.root,
    TMPDIR: this.root,
    EXTENSIONS_GALLERY: '{}',
  };
  private process?: ChildProcess;

  constructor(private readonly editor = { opensWalkthroughs: false }) {
    fs.cpSync(`${__dirname}/workspace`, this.workspace, { recursive: true });
    fs.mkdirSync(`${this.workspace}/.vscode`);
    fs.mkdirSync(`${this.root}/user/User`, { recursive: true });
    fs.writeFileSync(`${this.root}/user/User/settings.json`, JSON.stringify(quietWorkbench));
    const keybindings = JSON.stringify(Object.values(tidyingKeys)).replaceAll('Control', 'Ctrl');
    fs.writeFileSync(`${this.root}/user/User/keybindings.json`, keybindings);
    fs.mkdirSync(`${this.root}/user/Machine`);
    this.setMachineSettings({});
  }

  /** The user's settings for the machine that runs the extensions, where paths belong. */
  setMachineSettings(settings: object): void {
    const all = {
      'workbench.welcomePage.walkthroughs.openOnInstall': this.editor.opensWalkthroughs,
      ...settings,
    };
    fs.writeFileSync(`${this.root}/user/Machine/settings.json`, JSON.stringify(all));
  }

  setWorkspaceSettings(settings: object): void {
    fs.writeFileSync(`${this.workspace}/.vscode/settings.json`, JSON.stringify(settings));
  }

  install(vsix: string): void {
    execFileSync(node, [...this.command, '--install-extension', vsix], { env: this.env });
  }

  /** Resolves to the address of the workspace. */
  async start(...options: string[]): Promise<string> {
    const local = [
      '--bind-addr=127.0.0.1:0',
      '--auth=none',
      '--disable-telemetry',
      '--disable-update-check',
      '--disable-proxy',
    ];
    const child = spawn(node, [...this.command, ...local, ...options], {
      env: this.env,
      detached: true,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    this.process = child;
    return new Promise((resolve, reject) => {
      child.once('exit', (status) =>
        reject(new Error(`code-server exited with ${String(status)}`)),
      );
      createInterface(child.stdout).on('line', (line) => {
        const origin = /listening on (http:\S+)/.exec(line)?.[1];
        if (origin) resolve(`${origin}?folder=${encodeURIComponent(this.workspace)}`);
      });
    });
  }

  /** The ids of the language servers that this editor has started. */
  languageServers(): number[] {
    const pattern = 'mlir-llvm-lsp --stdio';
    const { stdout } = spawnSync(
      'pgrep',
      ['--pgroup', String(this.process?.pid), '--full', pattern],
      { encoding: 'utf8' },
    );
    return stdout.split('\n').filter(Boolean).map(Number);
  }

  async stop(): Promise<void> {
    if (this.process?.pid && this.process.exitCode === null) {
      // The whole group: the extension host and the language server too.
      process.kill(-this.process.pid, 'SIGKILL');
      await once(this.process, 'exit');
    }
    fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}
