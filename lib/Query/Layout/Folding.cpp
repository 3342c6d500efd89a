#include "lib/Query/Layout/Folding.h"

#include "lib/Query/Sketch/Sketch.h"

namespace llvmlsp {
namespace {

using Index = Sketch::Index;

class Folder {
public:
  explicit Folder(const Document &document) : document(document) {}

  std::vector<Fold> run() && {
    for (Node *node = document.firstNode(); node; node = node->next()) {
      const Item &item = node->item;
      Range code = item.code.shifted(node->offset());
      if (item.hasComments)
        foldComments(*node);
      if (item.kind == Item::Alias)
        aliases = {aliases.empty() ? code.begin : aliases.begin, code.end};
      else
        endAliases();

      if (item.kind == Item::Open)
        foldContainer(*node->inner, code.end);
      if (item.lineStarts.size() > 1 || !StringRef(item.text).ends_with("\n"))
        foldCode(Sketch(*node));
    }
    endAliases();
    std::ranges::stable_sort(folds, {}, &Fold::firstLine);
    return std::move(folds);
  }

private:
  void add(Fold fold) {
    if (fold.firstLine < fold.lastLine)
      folds.push_back(fold);
  }
  void add(Offset first, Offset last) {
    add({document.lineAt(first), document.lineAt(last)});
  }
  /// The closer's line stays in sight: it may go on, as in `} else {`.
  void addBefore(Offset first, Offset closer) {
    if (uint32_t line = document.lineAt(closer); line > 0)
      add({document.lineAt(first), line - 1});
  }

  void endAliases() {
    add(aliases.begin, aliases.end);
    aliases = {};
  }

  void foldContainer(const Scope &scope, Offset brace) {
    if (scope.close)
      addBefore(brace, scope.close->offset() + scope.close->item.code.begin);
    else
      add(brace, document.rangeOf(scope).end - 1);
  }

  void foldCode(const Sketch &sketch) {
    Index lineStart = 0;
    // From the back, to know at each opener whether its line ends inside it.
    for (Index i = sketch.size(); i-- > 0;) {
      Index last = sketch.places[i].last;
      if (last != Sketch::kNone && lineStart > i && lineStart <= last) {
        if (sketch.places[last].bracket == i && sketch.places[last].isCloser &&
            sketch[last].startsLine)
          addBefore(sketch[i].offset, sketch[last].offset);
        else
          add(sketch[i].offset, sketch[last].offset);
      }
      if (sketch[i].startsLine)
        lineStart = i;
    }

    for (const Sketch::Region &region : sketch.regions) {
      Index end = sketch.before(region.range.end);
      if (end != Sketch::kNone &&
          sketch.places[end].region != (&region - sketch.regions.data()))
        --end;
      for (Index label : llvm::reverse(region.labels))
        add(sketch[label].offset, sketch[std::exchange(end, label - 1)].offset);
    }
  }

  void foldComments(const Node &node) {
    Lexer lexer(node.item.text);
    std::optional<Fold> run;
    for (Token token = lexer.next(); !token.is(Token::End);
         token = lexer.next()) {
      if (!token.is(Token::Comment) || !token.startsLine ||
          token.isSplitMarker())
        continue;
      uint32_t line = document.lineAt(node.offset() + token.offset);
      if (run && run->lastLine + 1 < line)
        add(*std::exchange(run, std::nullopt));
      run = {run ? run->firstLine : line, line, /*isComment=*/true};
    }
    if (run)
      add(*run);
  }

  const Document &document;
  std::vector<Fold> folds;
  /// The run of aliases that the last item was part of.
  Range aliases;
};

} // namespace

std::vector<Fold> findFolds(const Document &document) {
  return Folder(document).run();
}

} // namespace llvmlsp
