# Sourced by the other scripts: programs from conda-forge.

# Outside build/, so that a clean build does not download them again.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/mlir-llvm-lsp

# install_environment NAME PACKAGE...: has the packages in $tools/NAME, or returns 1.
install_environment() {
  local prefix=$tools/$1 installer
  shift
  [[ $(cat "$prefix/installed" 2>/dev/null) != "$*" ]] || return 0
  if command -v micromamba >/dev/null; then
    installer=(micromamba)
  elif command -v conda >/dev/null; then
    installer=(conda)
  elif command -v pixi >/dev/null; then
    installer=(pixi exec --channel conda-forge micromamba)
  else
    return 1
  fi
  echo "Installing from conda-forge into $prefix: $*" >&2
  rm -rf "$prefix"
  "${installer[@]}" create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
    "$@" </dev/null >&2 && echo "$*" >"$prefix/installed"
}

# install_tool NAME VERSION: the same for one package.
install_tool() { install_environment "$1" "$1=$2"; }

# Prints the path of a Python that has Triton. Its interpreter fails on a loop with NumPy 2.5.
triton_python() { install_environment triton triton=3.6 python=3.12 numpy=2.3 && echo "$tools/triton/bin/python"; }
