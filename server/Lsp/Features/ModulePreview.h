#pragma once

#include "Lsp/Features/Preview.h"
#include "Workspace/TranslationScope.h"

namespace llvmlsp {

/// The last good preview of a large module as plain LLVM IR, with what it was
/// made from, so that an edit of one body need only cost that function.
class ModulePreview {
public:
  /// Null unless that could work, and would be worth the memory.
  static std::shared_ptr<ModulePreview> toKeep(const File &file, Range range,
                                               const Output &output);

  struct Edit {
    size_t index;
    uint32_t revision;
    TranslationScope now;
    TranslateQuery before;
    /// Of the source.
    Preview::Span lines;
  };

  /// The one function whose body has changed since, if that is all that has.
  std::optional<Edit> editSince(const File &file, Range range,
                                const Output &output) const;

  /// Takes in the translations of that function, where `alone` has the links of
  /// the new one. False if they do not settle the module's. Otherwise `alone`
  /// becomes what has changed.
  bool apply(const Edit &edit, StringRef before, Preview &alone);

  Preview preview;
  /// Which part of the file it shows, and how.
  std::string view;

private:
  struct Part {
    NodeRef node;
    uint32_t revision;
    std::string text;
  };

  std::vector<Part> parts;
  Settings settings;
  bool hidesDebugInfo = false;
};

} // namespace llvmlsp
