# What scripts/package and scripts/test-editors share. They source it from the project's root.

# Outside build/, so that a clean build does not download them again.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/mlir-llvm-lsp

# install_tool NAME VERSION: has a conda-forge package in $tools/NAME, or returns 1.
install_tool() {
  local prefix=$tools/$1
  [[ -e $prefix/installed-$2 ]] && return
  command -v micromamba >/dev/null || return 1
  echo "Installing $1 $2 from conda-forge into $prefix"
  rm -rf "$prefix"
  micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$1=$2" &&
    touch "$prefix/installed-$2"
}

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
  MLIR_LLVM_LSP=$(realpath "${MLIR_LLVM_LSP:-build/bin/mlir-llvm-lsp}")
  export MLIR_LLVM_LSP
}
