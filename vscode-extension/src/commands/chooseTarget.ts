import * as vscode from 'vscode';
import { toPlace } from '../convert';
import { showInformation } from '../notify';
import { targetRequest, targetsRequest } from '../protocol';
import type { Server } from '../server/server';
import { updateSetting } from '../settings';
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

const otherTriple = { label: 'Other triple...', alwaysShow: true };
const noTriple = { label: 'No target', description: 'use only what the module says' };

export function registerChooseTarget(context: vscode.ExtensionContext, server: Server): void {
  registerCommand(context, 'chooseTarget', async () => {
    const editor = vscode.window.activeTextEditor;
    if (!(await askForTarget(server)) || editor?.document.languageId !== 'mlir') return;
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
  return true;
}

async function pickTriple(server: Server): Promise<string | undefined> {
  const client = await server.connection();
  const architectures = await client.sendRequest(targetsRequest);
  const choice = await vscode.window.showQuickPick<vscode.QuickPickItem>(
    [
      ...Object.entries(commonTriples).map(([label, description]) => ({ label, description })),
      otherTriple,
      noTriple,
      { label: 'All architectures', kind: vscode.QuickPickItemKind.Separator },
      ...architectures.map(({ name, description }) => ({ label: name, description })),
    ],
    { title: 'Target for modules that name none', matchOnDescription: true },
  );
  if (choice === noTriple) return '';
  if (choice !== otherTriple) return choice?.label;
  return vscode.window.showInputBox({
    title: 'Target triple',
    placeHolder: 'architecture-vendor-system-environment',
  });
}
