#pragma once

#include "Syntax/Syntax.h"

namespace llvmlsp {

/// The text of a list of features: either `["+a", "-b"]` or `"+a,-b"`.
class FeatureList {
public:
  /// The tree of `syntax` must outlive the list.
  explicit FeatureList(Syntax syntax);

  struct Entry {
    /// The feature, with its sign.
    std::string flag;
    /// The entry's range, without quotes.
    Range range;
    Range nameRange;
  };
  ArrayRef<Entry> entries() const { return all; }

  /// Deletes an entry and one comma.
  std::vector<TextEdit> removal(size_t index) const;
  /// Adds `flags`, and takes out the entries that are among `undone`.
  std::vector<TextEdit> addition(ArrayRef<std::string> flags,
                                 ArrayRef<std::string> undone) const;

private:
  bool isString() const { return syntax.front().is(Token::String); }

  Syntax syntax;
  std::vector<Entry> all;
};

/// Returns a list such as `"+a", "-b"`.
std::string quoteFlags(ArrayRef<std::string> flags);
/// Returns an attribute such as `#llvm.target_features<["+a", "-b"]>`.
std::string spellFeaturesAttribute(ArrayRef<std::string> flags);
/// Returns the flags that a loosely written `text` stands for: "a, -b" is `+a`
/// and `-b`.
std::vector<std::string> flagsMeantBy(StringRef text);

} // namespace llvmlsp
