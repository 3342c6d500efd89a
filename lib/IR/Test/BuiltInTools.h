// Upstream's `mlir-opt` and `mlir-translate`, from the libraries that we link.
#pragma once

#include "Platform/BuiltInProgram.h"

namespace llvmlsp {

class Toolchain;

/// `options` name neither an input nor an output. The tool calls its input
/// `name`.
BuiltInResult runMlirOpt(Toolchain &toolchain, ArrayRef<std::string> options,
                         StringRef input, StringRef name, bool mergesStreams);

/// This tool reads `input` as its stdin.
BuiltInResult runMlirTranslate(ArrayRef<std::string> options, StringRef input,
                               bool mergesStreams);

} // namespace llvmlsp
