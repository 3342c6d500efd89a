// Where scripts/test-editors puts what the tests need.

import os from 'node:os';
import path from 'node:path';
import { version } from '../package.json';

const build = path.resolve(
  __dirname,
  '../../build',
  process.env.MLIR_LLVM_LSP_CHECKED ? 'checked' : '',
);
const cache = process.env.XDG_CACHE_HOME ?? `${os.homedir()}/.cache`;

export const serverExecutable = process.env.MLIR_LLVM_LSP ?? `${build}/bin/mlir-llvm-lsp`;
export const platformPackage = `${build}/mlir-llvm-lsp-${version}-${process.platform}-${process.arch}.vsix`;
export const universalPackage = `${build}/mlir-llvm-lsp-${version}-universal.vsix`;
export const codeServerPrefix = `${cache}/mlir-llvm-lsp/code-server`;
export const ptxasFolder = `${cache}/mlir-llvm-lsp/cuda-nvcc-tools/bin`;
export const resultsFolder = `${build}/editor-tests`;
