// The queries that run in the server's own process, where a crash would end it.
// The input is a text, and the cursor is in its middle.
#include "Editing/Completion/Plan.h"
#include "Editing/Layout/Folding.h"
#include "Editing/Layout/Format.h"
#include "Editing/Layout/Highlighting.h"
#include "Editing/Layout/Hints.h"
#include "Editing/Layout/Selection.h"
#include "Editing/Navigation/Calls.h"
#include "Editing/Navigation/Locations.h"
#include "Editing/Navigation/Outline.h"
#include "Editing/Navigation/References.h"
#include "Editing/Navigation/Rename.h"
#include "Editing/Navigation/Signature.h"
#include "Fuzz.h"

namespace llvmlsp {

static void state(const Document &document, StringRef input) {
  Range all = Range::sized(0, input.size());
  Folder folder;
  LocationReader locations(document);
  Outliner outliner(document);
  for (Node *node = document.firstNode(); node; node = node->next()) {
    for (const Fold &fold : folder.foldsFrom(document, *node))
      require(fold.lastLine <= document.lineAt(all.end));
    for (const Highlight &highlight : findHighlights(*node, all))
      requireWithin(highlight.range, input);
    for (const SourceLocation &location : locations.locationsIn(*node))
      requireWithin(location.range, input);
    for (const OutlineEntry &entry : outliner.entriesOf(*node))
      requireWithin(entry.symbol.range, input);
  }
  for (const TextEdit &edit :
       format(document, all, {.endsLastLine = true, .trimsEnd = true}))
    requireWithin(edit.range, input);
  for (const OperandHint &hint : findHints(document, all))
    require(all.touches(hint.offset));
}

static void askAt(const Document &document, StringRef input, Offset cursor) {
  for (Range selection : selectionsAt(document, cursor))
    requireWithin(selection, input);
  for (const Occurrence &occurrence : findOccurrences(document, cursor))
    requireWithin(occurrence.range, input);
  requireWithin(findDefinition(document, cursor).value_or(Range()), input);
  requireWithin(planCompletion(document, cursor).replaced, input);
  LocationReader(document).sourceAt(cursor);
  if (std::optional<SignatureHelp> help = signatureAt(document, cursor))
    for (Range parameter : help->parameters)
      requireWithin(parameter, help->label);
  if (std::optional<Symbol> function = functionAt(document, cursor)) {
    callsTo(*function);
    callsFrom(*function);
  }
  if (auto result = llvm::expectedToOptional(rename(document, cursor, "x")))
    for (const TextEdit &edit :
         llvm::concat<const TextEdit>(result->edits, result->inChecks))
      requireWithin(edit.range, input);
}

void fuzz(StringRef input) {
  Document document;
  document.replaceAll(input);
  state(document, input);
  askAt(document, input, input.size() / 2);
}

} // namespace llvmlsp
