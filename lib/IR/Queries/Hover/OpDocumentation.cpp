#include "Queries/Hover/Sections.h"
#include "Queries/Manual.h"

namespace llvmlsp {

void showOpDocumentation(StringRef name, Markdown &out) {
  const ManualPage *page = manualPage(name);
  if (!page || (page->summary.empty() && page->description.empty()))
    return;
  out.divider();
  out.paragraph(Markdown::code(page->name) +
                (page->summary.empty() ? "" : ": ") + page->summary);
  if (!page->description.empty())
    out.paragraph(page->description);
}

} // namespace llvmlsp
