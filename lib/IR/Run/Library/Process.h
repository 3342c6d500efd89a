// A program's start and end, and what it prints.
#pragma once

#include "Run/Machine/Machine.h"

namespace llvmlsp::run {

void runConstructors(Machine &machine);
/// Those of `atexit`, and then the destructors.
void runExitHandlers(Machine &machine);

struct Streams {
  std::string output, errors;
  /// The parts of `output` that only tell where something is in memory.
  std::vector<Range> places;
  /// `printer` is the call that has printed this byte of `output`.
  std::optional<uint64_t> tracedByte;
  const llvm::Value *printer = nullptr;
};

enum StreamNumber : uint8_t { kStandardInput, kStandardOutput, kStandardError };

/// By number: the variables of glibc and of Apple's library.
constexpr std::array<std::array<StringRef, 2>, 3> kStreamNames = {
    {{"stdin", "__stdinp"}, {"stdout", "__stdoutp"}, {"stderr", "__stderrp"}}};

/// Returns its `FILE *`.
Cell streamHandle(size_t number, Machine &machine);

/// `places` are those of `text`, as in `Streams`.
void print(StringRef text, Machine &machine,
           StreamNumber stream = kStandardOutput, ArrayRef<Range> places = {});

} // namespace llvmlsp::run
