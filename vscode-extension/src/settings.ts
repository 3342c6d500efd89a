import * as vscode from 'vscode';

/** The settings that the extension reads or writes itself. */
interface Settings {
  'target.triple': string;
  mlirVersion: number | null;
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

export async function openSetting(key: keyof Settings): Promise<void> {
  const { command, arguments: args } = commandToOpenSetting(key);
  await vscode.commands.executeCommand(command, ...args);
}

/**
 * Returns the command that opens the page where the setting is set. A remote window hides a
 * machine's settings from the user's page.
 */
export function commandToOpenSetting(key: keyof Settings) {
  const isOfWorkspace =
    vscode.workspace.getConfiguration(section).inspect(key)?.workspaceValue !== undefined;
  const page = isOfWorkspace
    ? 'WorkspaceSettings'
    : vscode.env.remoteName
      ? 'RemoteSettings'
      : 'Settings';
  return {
    title: 'Open the setting',
    command: `workbench.action.open${page}`,
    arguments: [{ query: `${section}.${key}` }],
  };
}

export function onDidChangeSettings(
  keys: (keyof Settings)[],
  listener: () => unknown,
): vscode.Disposable {
  return vscode.workspace.onDidChangeConfiguration((event) => {
    if (keys.some((key) => event.affectsConfiguration(`${section}.${key}`))) listener();
  });
}

/** The groups of settings that the server has no use for. */
const ofTheExtension = ['preview', 'codeLens', 'server', 'trace'];

export function serverSettings(): Record<string, unknown> {
  const all = vscode.workspace.getConfiguration().get<object>(section) ?? {};
  return Object.fromEntries(Object.entries(all).filter(([key]) => !ofTheExtension.includes(key)));
}

export function onDidChangeServerSettings(listener: () => unknown): vscode.Disposable {
  return vscode.workspace.onDidChangeConfiguration((event) => {
    const keys = Object.keys(serverSettings());
    if (keys.some((key) => event.affectsConfiguration(`${section}.${key}`))) listener();
  });
}
