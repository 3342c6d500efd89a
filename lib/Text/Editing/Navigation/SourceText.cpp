#include "Editing/Navigation/SourceText.h"

#include "Base/Printable.h"

namespace llvmlsp {

std::string describePlace(const SourceChain &chain, size_t index) {
  const SourceLocation &place = chain[index];
  std::string text = (index == 0 ? "source: " : "called from: ") + place.file;
  if (place.line > 0)
    text += ":" + std::to_string(place.line);
  if (place.line > 0 && place.column > 0)
    text += ":" + std::to_string(place.column);
  return printable(text);
}

SourceChain otherSourceAt(Offset note, const SourceChain &ofFinding,
                          LocationReader &locations) {
  SourceChain source = locations.sourceAt(note);
  auto isSame = [](const SourceLocation &one, const SourceLocation &other) {
    return one.range == other.range;
  };
  return std::ranges::equal(source, ofFinding, isSame) ? SourceChain() : source;
}

llvm::json::Array sourceToJSON(const SourceChain &chain) {
  llvm::json::Array places;
  for (const SourceLocation &place : chain)
    places.push_back(llvm::json::Object{{"file", jsonText(place.file)},
                                        {"line", place.line},
                                        {"column", place.column}});
  return places;
}

} // namespace llvmlsp
