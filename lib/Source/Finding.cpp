#include "lib/Source/Finding.h"

namespace llvmlsp {

Finding &Finding::note(Range at, const Twine &text) {
  notes.push_back({at, text.str()});
  return *this;
}

Finding &Finding::offer(const Twine &title, std::vector<TextEdit> edits) {
  fixes.push_back({title.str(), std::move(edits), /*isCertain=*/false});
  return *this;
}

Finding &Finding::fix(const Twine &title, std::vector<TextEdit> edits) {
  fixes.push_back({title.str(), std::move(edits), /*isCertain=*/true});
  return *this;
}

std::string applyEdits(StringRef text, std::vector<TextEdit> edits) {
  llvm::stable_sort(edits, [](const TextEdit &a, const TextEdit &b) {
    return a.range < b.range;
  });
  std::string result;
  Offset copied = 0;
  for (const TextEdit &edit : edits) {
    result += text.slice(copied, edit.range.begin);
    result += edit.text;
    copied = edit.range.end;
  }
  result += text.substr(copied);
  return result;
}

} // namespace llvmlsp
