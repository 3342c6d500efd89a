# Sourced by the other scripts: programs that Debian lacks.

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
