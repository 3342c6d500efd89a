# What scripts/package and scripts/test-editors share. They source it from the project's root.
source scripts/lib/toolchain.sh

# Has Node 20 or later on PATH, or returns 1. Debian 12's own is 18.
use_node() {
  local version
  version=$(node --version 2>/dev/null) || version=v0
  version=${version#v}
  ((${version%%.*} >= 20)) && return
  install_tool nodejs 22 && PATH=$tools/nodejs/bin:$PATH
}
no_node="Node 20 or later is not installed, and micromamba is not there or could not install it"

install_node_modules() {
  [[ vscode-extension/node_modules/.package-lock.json -nt vscode-extension/package-lock.json ]] ||
    npm --prefix vscode-extension ci --ignore-scripts
}

# Exports MLIR_LLVM_LSP as an absolute path. Unless it names a server already, builds one.
use_server() {
  [[ ${MLIR_LLVM_LSP:-} ]] || scripts/build
  MLIR_LLVM_LSP=$(realpath "${MLIR_LLVM_LSP:-$(build_folder)/bin/mlir-llvm-lsp}")
  export MLIR_LLVM_LSP
}
