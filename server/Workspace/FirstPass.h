#pragma once

#include "Workspace/Engine.h"

namespace llvmlsp {

/// A worker takes all of a new text through the pipeline, while the server
/// still cuts that text into items. If the toolchain accepts it, that one parse
/// settles every item, and nothing between items is left to check. Otherwise
/// the items are checked in batches, as after an edit.
class FirstPass {
public:
  /// Asks for the text's translation too, from the same parse.
  struct Wish {
    Output output;
    std::string fileName;
  };

  /// Whether the text is one module, as far as can be told without cutting it
  /// into items.
  static bool suits(StringRef text);

  /// `ended` runs on the loop, with the report unless the items must be checked
  /// after all.
  FirstPass(Engine &engine, const Settings &settings, StringRef text,
            std::optional<Wish> wish,
            std::function<void(std::optional<Report>)> ended);
  FirstPass(const FirstPass &) = delete;

  /// Whether batches should still wait for the first pass.
  bool holdsBackBatches() const { return !hasEnded && !isOverdue; }

  bool hasEnded = false;
  /// The translation that a `Wish` asked for, once the pass has ended.
  std::optional<Outcome<Translated>> translation;

private:
  bool isOverdue = false;
  Pool::Ticket ticket, timer;
};

} // namespace llvmlsp
