#pragma once

#include "Base/Settings.h"
#include "Document/Slice.h"
#include "Messages/Listing.h"

namespace llvmlsp {

struct TranslateError {
  enum Reason : uint8_t { Source, NoTarget, Backend };

  std::string message;
  std::optional<Range> range = {};
  Reason reason = Source;
};

struct Translated {
  Listing listing;
  /// What the reader should know about how the text was made.
  std::vector<std::string> notes;
  std::optional<TranslateError> error;
};

/// The LLVM IR or assembly of a slice's subjects, exactly as written: no rule
/// repairs anything here.
struct TranslateQuery {
  using Answer = Translated;

  Slice slice;
  Settings settings;
  Output output;
  /// Debug locations that the source does not spell out name this file.
  std::string fileName;
  /// Picks the nested module or `gpu.module` to translate, if it is in one.
  std::optional<Offset> focus = {};
  /// For an editor: with mappings, and without expanding huge constants.
  bool isPreview = false;
};

} // namespace llvmlsp
