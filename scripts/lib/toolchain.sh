# Sourced by the other scripts: moves to the project's root and finds LLVM 22.
cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit
source scripts/lib/apt.sh
source scripts/lib/conda.sh

# The tests have a build of their own, with assertions.
build_folder() { echo "build${MLIR_LLVM_LSP_CHECKED:+/checked}"; }

is_debian_12() {
  [[ -r /etc/os-release ]] && (source /etc/os-release && [[ $ID == debian && ${VERSION_ID-} == 12 ]])
}

# require COMMAND... -- PACKAGE...: on Debian 12 installs the packages; elsewhere
# checks for the commands, and says what to install if one is missing.
require() {
  local commands=() command
  while [[ $1 != -- ]]; do
    commands+=("$1")
    shift
  done
  shift
  if is_debian_12; then
    install_packages "$@"
    return
  fi
  for command in "${commands[@]}"; do
    if ! PATH=$(llvm_bin):$PATH command -v "$command" >/dev/null; then
      echo "$command was not found. Install your system's equivalent of these Debian packages: $*" >&2
      echo "For an MLIR 22 of your own, put its llvm-config on PATH. With micromamba, conda or pixi" >&2
      echo "on PATH instead, the toolchain comes from conda-forge." >&2
      return 1
    fi
  done
}

# Where the system has no MLIR 22, has conda-forge's toolchain on PATH, if that can be done.
use_conda_toolchain() {
  local prefix=$tools/toolchain
  if ! is_debian_12 && [[ ! -x $(llvm_bin)/mlir-tblgen ]] &&
    install_environment toolchain {mlir,llvmdev,clangxx,lld,lit}=22.1 \
      cmake ninja ccache python gtest zlib zstd-static libxml2-devel libseccomp; then
    export PATH=$prefix/bin:$PATH CMAKE_PREFIX_PATH=$prefix
  fi
}

require_toolchain() {
  use_conda_toolchain
  require cmake ninja mlir-tblgen python3 -- \
    cmake ninja-build ccache clang-22 lld-22 libmlir-22-dev mlir-22-tools llvm-22-dev \
    llvm-22-tools zlib1g-dev libzstd-dev libseccomp-dev libjemalloc-dev libedit-dev \
    libcurl4-openssl-dev libgtest-dev python3
}

# configure FOLDER [OPTION...]: sets up a build there, unless there is one.
configure() {
  [[ ! -f $1/build.ninja ]] || return 0
  local bin options=("${@:2}")
  bin=$(llvm_bin)
  [[ ! -x $bin/clang++ || -n ${CXX-} ]] ||
    options+=("-DCMAKE_C_COMPILER=$bin/clang" "-DCMAKE_CXX_COMPILER=$bin/clang++")
  ! command -v ccache >/dev/null || options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
  cmake -S . -B "$1" -G Ninja --log-level=WARNING "${options[@]}" >&2
}

llvm_bin() {
  local config
  for config in llvm-config-22 llvm-config; do
    if [[ $("$config" --version 2>/dev/null) == 22.* ]]; then
      "$config" --bindir
      return
    fi
  done
  echo /nonexistent
}

export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
# Or ccache would preprocess all of LLVM's headers again, beside the precompiled ones.
export CCACHE_DEPEND=1
