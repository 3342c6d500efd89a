import * as vscode from 'vscode';
import { toPlace } from '../convert';
import { showInformation } from '../notify';
import { checkTripleRequest, targetRequest, targetsRequest } from '../protocol';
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
    const editor = vscode.window.activeTextEditor;
    if (!(await askForTarget(server)) || !isSource(editor?.document)) return;
    const client = await server.connection();
    const target = await client.sendRequest(
      targetRequest,
      toPlace(editor.document, editor.selection.active),
    );
    if (target.origin === 'module')
      showInformation(
        'This module names its own target, which wins. Your choice applies to modules that name none.',
      );
  });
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

/** What is typed is a choice too. */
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
