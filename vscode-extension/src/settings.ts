import * as vscode from 'vscode';

interface Settings {
  'target.triple': string;
  'target.cpu': string;
  'target.features': string;
  'target.force': boolean;
  'rules.disabled': string[];
  relocationModel: string;
  passPipeline: string;
  link: string[];
  ptxas: string;
  'preview.largeFileLines': number;
  'codeLens.enabled': boolean;
  'server.path': string;
}

const section = 'mlirLlvm';

export function setting<Key extends keyof Settings>(key: Key): Settings[Key] {
  // The manifest gives every setting a default.
  return vscode.workspace.getConfiguration(section).get(key) as Settings[Key];
}

/** Writes to the workspace's settings, or to the user's when no folder is open. */
export async function updateSetting<Key extends keyof Settings>(
  key: Key,
  value: Settings[Key],
): Promise<void> {
  const { Workspace, Global } = vscode.ConfigurationTarget;
  const target = vscode.workspace.workspaceFolders ? Workspace : Global;
  await vscode.workspace.getConfiguration(section).update(key, value, target);
}

/** On the page where it is set. A remote window hides a machine's settings from the user's page. */
export async function openSetting(key: keyof Settings): Promise<void> {
  const isOfWorkspace =
    vscode.workspace.getConfiguration(section).inspect(key)?.workspaceValue !== undefined;
  const page = isOfWorkspace
    ? 'WorkspaceSettings'
    : vscode.env.remoteName
      ? 'RemoteSettings'
      : 'Settings';
  await vscode.commands.executeCommand(`workbench.action.open${page}`, {
    query: `${section}.${key}`,
  });
}

export function onDidChangeSettings(
  keys: (keyof Settings | 'target')[],
  listener: () => unknown,
): vscode.Disposable {
  return vscode.workspace.onDidChangeConfiguration((event) => {
    if (keys.some((key) => event.affectsConfiguration(`${section}.${key}`))) listener();
  });
}

export function serverSettings() {
  return {
    target: {
      triple: setting('target.triple'),
      cpu: setting('target.cpu'),
      features: setting('target.features'),
      force: setting('target.force'),
    },
    rules: { disabled: setting('rules.disabled') },
    passPipeline: setting('passPipeline'),
    link: setting('link'),
    ptxas: setting('ptxas'),
    relocationModel: setting('relocationModel'),
  };
}
