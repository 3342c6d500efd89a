#include "Syntax/Manual.h"

namespace llvmlsp {

// The literals carry their lengths: a compiler will not count that far.
using std::string_view_literals::operator""sv;

#include "Manual.inc"

ArrayRef<ManualPage> manualPagesStartingWith(StringRef prefix) {
  auto pages = std::ranges::equal_range(
      kPages, prefix, std::less(), [&](const ManualPage &page) {
        return page.name.take_front(prefix.size());
      });
  return {pages.begin(), pages.end()};
}

const ManualPage *manualPage(StringRef name) {
  ArrayRef<ManualPage> pages = manualPagesStartingWith(name);
  return !pages.empty() && pages.front().name == name ? &pages.front()
                                                      : nullptr;
}

} // namespace llvmlsp
