import fs from 'node:fs';
import path from 'node:path';

const fileName = '.mlir-llvm-lsp.yaml';

/** It changes nothing until a line is uncommented. */
export const template = `## Settings for the MLIR files in this folder and below, in every editor and on the command line.
## Paths are relative to this file.
version: 1

## The target of code that names none.
# target: {triple: x86_64-unknown-linux-gnu, cpu: znver4}

## The version of MLIR that the files are for.
# mlirVersion: 22

## The rules that are not reported, and what \`check\` passes over.
# rules: {disabled: [asm-dead]}
# exclude: [build/**]

## Your own mlir-opt, and the passes that lower your dialects.
# tool: build/bin/my-opt
# passPipeline: convert-to-llvm

## Other settings for some files.
# overrides:
#   - files: [test/gpu/**]
#     target: {triple: nvptx64-nvidia-cuda, cpu: sm_90a}
`;

/** Returns the project file that applies in a folder, which is the nearest in it or above it. */
export function findProjectFile(folder: string): string | undefined {
  const file = path.join(folder, fileName);
  if (fs.existsSync(file)) return file;
  const parent = path.dirname(folder);
  return parent === folder ? undefined : findProjectFile(parent);
}

/** Returns the new file's path. Throws if anything has that name, even a dangling link. */
export function createProjectFile(folder: string): string {
  const file = path.join(folder, fileName);
  fs.writeFileSync(file, template, { flag: 'wx' });
  return file;
}
