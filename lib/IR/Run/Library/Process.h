// A program's start and end, and what it prints.
#pragma once

#include "Messages/Run.h"
#include "Run/Machine/Machine.h"

namespace llvmlsp::run {

void runConstructors(Machine &machine);
/// Runs the handlers of `atexit`, and then the destructors.
void runExitHandlers(Machine &machine);

/// Text, and the parts of it that are floats or addresses.
struct Printed {
  std::string text;
  std::vector<PrintedPart> parts = {};

  void addPlace(StringRef shown) {
    parts.push_back({Range::sized(text.size(), shown.size())});
    text += shown;
  }
  /// `format` is the float format in which the value has been computed.
  void addFloat(StringRef shown, double value,
                const llvm::fltSemantics &format) {
    parts.push_back(
        {Range::sized(text.size(), shown.size()),
         static_cast<uint8_t>(llvm::APFloat::semanticsPrecision(format)),
         value});
    text += shown;
  }
};

struct Streams {
  Printed output;
  std::string errors;
  /// `printer` is the call that has printed this byte of `output`.
  std::optional<uint64_t> tracedByte;
  const llvm::Value *printer = nullptr;
};

enum StreamNumber : uint8_t { kStandardInput, kStandardOutput, kStandardError };

/// For each stream's number, the names of its variable in glibc and in Apple's
/// library.
constexpr std::array<std::array<StringRef, 2>, 3> kStreamNames = {
    {{"stdin", "__stdinp"}, {"stdout", "__stdoutp"}, {"stderr", "__stderrp"}}};

/// Returns the stream's `FILE *`.
Cell streamHandle(size_t number, Machine &machine);

void print(const Printed &printed, Machine &machine,
           StreamNumber stream = kStandardOutput);
inline void print(StringRef text, Machine &machine,
                  StreamNumber stream = kStandardOutput) {
  print(Printed{text.str()}, machine, stream);
}

} // namespace llvmlsp::run
