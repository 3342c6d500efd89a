// The lexer, the cutter and the slicer. The input is a text, of which the
// middle third is typed last.
#include "Document/Document.h"

#include "Document/Links.h"
#include "Document/Slicer.h"
#include "Findings/Structure.h"
#include "Fuzz.h"

void llvmlsp::fuzz(StringRef input) {
  size_t third = input.size() / 3;
  Document edited, fresh;
  edited.replaceAll((input.take_front(third) + input.take_back(third)).str());
  edited.replace(Range::sized(third, 0),
                 input.drop_front(third).drop_back(third));
  fresh.replaceAll(input);
  require(edited.text() == input);

  Node *other = fresh.firstNode();
  for (Node *node = edited.firstNode(); node;
       node = node->next(), other = other->next()) {
    require(other && node->item.text == other->item.text);
    requireWithin(node->item.code, node->item.text);
    if (!isUncheckable(*node))
      require(buildSlice(unitOf(*node)).slice.text ==
              buildSlice(unitOf(*other)).slice.text);
  }

  // What the checker does when slices fail.
  for (Node *node = edited.firstNode(); node; node = node->next()) {
    if (mayHaveStructureFindings(*node))
      for (const Finding &finding : structureFindings(*node))
        requireWithin(finding.range, input);
    if (isUncheckable(*node))
      continue;
    std::vector<Node *> context = contextOf(unitOf(*node));
    size_t half = context.size() / 2;
    buildContextSlice(context, half);
    if (!context.empty())
      edited.quarantine(*context[half]);
    buildSlice(unitOf(*node));
  }
}
