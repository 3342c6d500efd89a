# Sourced by the scripts that run under sanitizers.
source "$(dirname "${BASH_SOURCE[0]}")/toolchain.sh"

# build_sanitized address|thread TARGET...: builds in build/address or build/thread.
build_sanitized() {
  local kind=$1 sanitizers=$1
  shift
  # The tests and the fuzzers share one build.
  [[ $kind != address ]] || sanitizers=address,undefined,fuzzer-no-link
  require_toolchain
  require clang++ -- libclang-rt-22-dev
  configure "build/$kind" "-DMLIR_LLVM_LSP_SANITIZE=$sanitizers"
  cmake --build "build/$kind" --target "$@"
}

# LLVM's libraries are not instrumented, so they do not undo what its headers poison in our code.
export ASAN_OPTIONS=allow_user_poisoning=0:detect_container_overflow=0
export UBSAN_OPTIONS=print_stacktrace=1
export TSAN_OPTIONS=halt_on_error=1
PATH=$(llvm_bin):$PATH
