import * as vscode from 'vscode';
import { toPlace } from '../convert';
import { showInformation } from '../notify';
import { checkTripleRequest, type Target, targetRequest, targetsRequest } from '../protocol';
import type { Server } from '../server/server';
import { updateSetting } from '../settings';
import { isSource } from '../sources';
import { literal } from '../text';
import { registerCommand } from './command';

const commonTriples = {
  'x86_64-unknown-linux-gnu': 'Linux on x86-64',
  'aarch64-unknown-linux-gnu': 'Linux on 64-bit Arm',
  'riscv64-unknown-linux-gnu': 'Linux on 64-bit RISC-V',
  'arm64-apple-macosx': 'macOS on Apple silicon',
  'x86_64-pc-windows-msvc': 'Windows on x86-64',
  'nvptx64-nvidia-cuda': 'NVIDIA GPUs',
  'amdgcn-amd-amdhsa': 'AMD GPUs',
  'wasm32-unknown-unknown': 'WebAssembly',
};

const noTriple = { label: 'No target', description: 'use only what the module says' };

export function registerChooseTarget(context: vscode.ExtensionContext, server: Server): void {
  registerCommand(context, 'chooseTarget', async () => {
    const target = await targetInView(server);
    if (target?.projectFile) return showProjectFile(target.projectFile);
    if ((await askForTarget(server)) && target?.origin === 'module')
      showInformation(
        'This module names its own target, which wins. Your choice applies to modules that name none.',
      );
  });
}

/** Returns the target under the source's cursor, even while its preview has the focus. */
async function targetInView(server: Server): Promise<Target | undefined> {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const editor = [activeTextEditor, ...visibleTextEditors].find((it) => isSource(it?.document));
  if (!editor) return undefined;
  const client = await server.connection();
  return client.sendRequest(targetRequest, toPlace(editor.document, editor.selection.active));
}

/** A project file wins over the settings, so a choice that is stored there would change nothing. */
async function showProjectFile(file: string): Promise<void> {
  await vscode.window.showTextDocument(vscode.Uri.file(file), { preview: false });
  showInformation(
    `${vscode.workspace.asRelativePath(file)} sets the target, and wins over the settings. Change its 'triple' and save.`,
  );
}

/** Asks for a triple and stores it in the settings. Resolves to false if the user declines. */
export async function askForTarget(server: Server): Promise<boolean> {
  const triple = await pickTriple(server);
  if (triple === undefined) return false;
  await updateSetting('target.triple', triple.trim());
  await server.sendSettings();
  return true;
}

async function pickTriple(server: Server): Promise<string | undefined> {
  const client = await server.connection();
  const architectures = await client.sendRequest(targetsRequest);
  const choice = await pickOrType('Target for modules that name none', [
    ...Object.entries(commonTriples).map(([label, description]) => ({ label, description })),
    noTriple,
    { label: 'All architectures', kind: vscode.QuickPickItemKind.Separator },
    ...architectures.map(({ name, description }) => ({ label: name, description })),
  ]);
  if (choice === noTriple) return '';
  const faultIn = async (triple: string) => {
    const { fault } = await client.sendRequest(checkTripleRequest, { triple: triple.trim() });
    return fault && literal(fault);
  };
  const fault = choice && (await faultIn(choice.label));
  if (!choice || !fault) return choice?.label;
  return vscode.window.showInputBox({
    title: 'Target triple',
    value: choice.label,
    prompt: fault,
    validateInput: faultIn,
  });
}

/** Text that the user types counts as a choice too. */
function pickOrType(
  title: string,
  items: vscode.QuickPickItem[],
): Promise<vscode.QuickPickItem | undefined> {
  const picker = vscode.window.createQuickPick();
  Object.assign(picker, {
    title,
    items,
    matchOnDescription: true,
    placeholder: 'Choose one, or type a triple',
  });
  const typedItem = () => {
    const label = picker.value.trim();
    const isListed = ({ label: name, description = '' }: vscode.QuickPickItem) =>
      `${name}\n${description}`.toLowerCase().includes(label.toLowerCase());
    return items.some(isListed) ? undefined : { label, description: 'as typed' };
  };
  picker.onDidChangeValue(() => {
    const typed = typedItem();
    picker.items = typed ? [typed] : items;
  });
  return new Promise((resolve) => {
    picker.onDidAccept(() => {
      // Enter can come before the list shows what was typed.
      resolve(typedItem() ?? picker.activeItems[0]);
      picker.hide();
    });
    picker.onDidHide(() => {
      resolve(undefined);
      picker.dispose();
    });
    picker.show();
  });
}
