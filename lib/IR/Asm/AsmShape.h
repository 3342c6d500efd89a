#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

/// The IR of a probe, split into the parts before and after the text of its
/// asm. Statements that differ only in that text share the work of making and
/// compiling it.
struct AsmShape {
  /// Returns nothing if the probe has no asm.
  static std::optional<AsmShape> of(StringRef ir);

  /// Returns the probe's IR with another text.
  std::string with(StringRef text) const;
  std::string with(StringRef text, StringRef constraints) const;

  std::string constraints() const;
  bool isIntel() const { return before.ends_with("inteldialect \""); }
  /// Returns the lines of IR that hold the module's own asm.
  StringRef moduleAsm() const;

  StringRef before, after;
  std::string text;
};

/// Whether the asm has a directive, which may change what the statements after
/// it mean.
bool hasDirective(StringRef text);

/// Returns the words that the asm may define as labels.
SmallVector<StringRef> labelsIn(StringRef text);
/// Like `labelsIn`, but leaves out numbered labels, which can be defined again.
SmallVector<StringRef> namedLabelsIn(StringRef text);

/// Whether the asm may refer to a local label that it does not define.
bool usesForeignLabel(StringRef text);

/// Whether the PTX closes everything that it opens, so that the statements
/// after it are read as they would be alone.
bool isSelfContainedPtx(StringRef text);

} // namespace llvmlsp
