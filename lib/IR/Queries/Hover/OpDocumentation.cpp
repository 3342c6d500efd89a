#include "Queries/Hover/Sections.h"
#include "Syntax/Manual.h"

namespace llvmlsp {

std::string documentationOf(StringRef name) {
  const ManualPage *page = manualPage(name);
  if (!page || (page->summary.empty() && page->description.empty()))
    return "";
  Markdown out;
  out.paragraph(Markdown::code(page->name) +
                (page->summary.empty() ? "" : ": ") + page->summary);
  if (!page->description.empty())
    out.paragraph(page->description);
  return out.str();
}

} // namespace llvmlsp
