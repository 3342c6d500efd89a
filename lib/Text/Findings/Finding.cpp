#include "Findings/Finding.h"

namespace llvmlsp {

void Finding::shift(Offset by) {
  range = range.shifted(by);
  op = op.empty() ? op : op.shifted(by);
  for (Note &each : notes)
    each.range = each.range.shifted(by);
  for (Fix &each : fixes)
    for (TextEdit &edit : each.edits)
      edit.range = edit.range.shifted(by);
}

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

} // namespace llvmlsp
