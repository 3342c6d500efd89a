#include "Lsp/Features/PreviewGaps.h"

#include "Syntax/Lexer.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

/// A symbol's name may hold anything, so it must not end the comment.
static std::string commentOn(const Finding &omission, bool isAssembly) {
  std::string escaped;
  llvm::raw_string_ostream out(escaped);
  llvm::printEscapedString(omission.message, out);
  if (!isAssembly)
    return "; " + escaped;
  // Every target's assembler takes this form.
  return "/* " + llvm::join(llvm::split(escaped, "*/"), "*\\2F") + " */";
}

/// Returns where the printer starts on the function whose first line is at
/// `offset`.
static Offset aboveComments(StringRef text, Offset offset) {
  while (offset > 0 && text[lineStartAt(text, offset - 1)] == ';')
    offset = lineStartAt(text, offset - 1);
  return offset;
}

void markGaps(Listing &listing, ArrayRef<Finding> omissions, bool isAssembly) {
  if (omissions.empty())
    return;
  StringRef text = listing.text;
  Listing marked;
  Offset copied = 0;
  auto pending = llvm::to_vector(llvm::make_pointer_range(omissions));
  std::ranges::stable_sort(pending, {}, [](const Finding *omission) {
    return omission->range.begin;
  });
  auto next = pending.begin();
  // Copies the text up to `place`, and marks what starts by `source` there.
  auto markUpTo = [&](Offset place, Offset source) {
    for (; next != pending.end() && (*next)->range.begin <= source; ++next) {
      marked.text += text.slice(std::exchange(copied, place), place);
      std::string comment = commentOn(**next, isAssembly);
      marked.mappings.push_back(
          {(*next)->range, Range::sized(marked.text.size(), comment.size())});
      marked.text += comment + "\n\n";
    }
  };

  constexpr Offset kAll = std::numeric_limits<Offset>::max();
  if (isAssembly)
    markUpTo(0, kAll);
  for (auto [source, target] : listing.mappings) {
    if (StringRef line = target.in(text);
        line.starts_with("define ") || line.starts_with("declare "))
      markUpTo(aboveComments(text, target.begin), source.begin);
    marked.mappings.push_back(
        {source, target.shifted(marked.text.size() - copied)});
  }
  // Attributes and metadata follow the last function.
  Offset lastMapped =
      listing.mappings.empty() ? 0 : listing.mappings.back().target.end;
  markUpTo(std::min({text.find("\nattributes #", lastMapped),
                     text.find("\n!", lastMapped), text.size() - 1}) +
               1,
           kAll);
  marked.text += text.substr(copied);
  listing = std::move(marked);
}

} // namespace llvmlsp
