// When a pass fails or crashes, MLIR's pass manager can print a reproducer: the
// IR, and then a `{-# #-}` block that holds the pipeline.
#pragma once

#include "Syntax/TextEdit.h"

namespace llvmlsp {

/// The key under which the block holds the pipeline and its settings.
constexpr llvm::StringLiteral kReproducerKey = "mlir_reproducer";

struct Reproducer {
  /// The aliases, the ops and the block. The text around it is what a console
  /// has shown with them, such as diagnostics and tracebacks.
  Range ir;
  /// From `{-#` to `#-}`.
  Range block;
  /// From `mlir_reproducer` to its `}`.
  Range entry;
  /// The pipeline's string, with its quotes.
  Range string;
  /// The value of that string.
  std::string pipeline;

  /// Returns the edit that gives the reproducer another pipeline.
  TextEdit withPipeline(StringRef other) const;
  /// Returns a block that has another pipeline, the same settings, and no other
  /// resources. `text` is what this was read from.
  std::string blockWith(StringRef text, StringRef other) const;
};

/// Returns the first reproducer of a text, if it has one.
std::optional<Reproducer> readReproducer(StringRef text);

/// The same, unless its IR has `RUN:` lines, which then say what is to be run.
std::optional<Reproducer> reproducerToRun(StringRef text);

/// Returns the part of a text that is not a console's messages. That is all of
/// it, unless it is a reproducer.
Range withoutConsole(StringRef text);

/// Returns the text with blanks in the place of a console's messages, so that
/// its offsets and lines stay the same.
std::string withConsoleBlanked(StringRef text);

/// Returns each pipeline that MLIR's parser could find in a text, however that
/// is laid out.
std::vector<std::string> storedPipelines(StringRef text);

} // namespace llvmlsp
