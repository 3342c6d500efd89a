// What MLIR's parser expects at the cursor, once the text above it parses.
#include "Parse/EditedText.h"
#include "Parse/Errors.h"
#include "Parse/ParsedSlice.h"
#include "Parse/Toolchain.h"
#include "Queries/Completion/Topics.h"
#include "Syntax/SyntaxTree.h"
#include "Versions/Respell.h"
#include "Versions/Vocabulary.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/AsmParser/CodeComplete.h"
#include "llvm/ADT/StringSet.h"

namespace llvmlsp {
namespace {

using namespace mlir;
using Index = SyntaxTree::Index;

/// Each repair costs two parses of the function.
constexpr unsigned kMostRepairs = 8;

class Collector : public AsmParserCodeCompleteContext {
public:
  Collector(SMLoc cursor, MLIRContext &context)
      : AsmParserCodeCompleteContext(cursor), context(context) {}

  Completions found;

  // The tree knows these better: it sees what lies below the cursor too.
  void completeDialectName(StringRef) override {}
  void completeOperationName(StringRef) override {}
  void appendBlockCompletion(StringRef) override {}
  void
  completeDialectAttributeOrAlias(const llvm::StringMap<Attribute> &) override {
  }
  void completeDialectTypeOrAlias(const llvm::StringMap<Type> &) override {}

  void appendSSAValueCompletion(StringRef name, std::string typeData) override {
    // The type is preceded by the op or argument that defines the value.
    auto [origin, type] = StringRef(typeData).split(": ");
    bool hasOrigin = !type.empty() && !origin.contains('<');
    found.push_back(
        {name.str(), Completion::Value, hasOrigin ? type.str() : typeData});
  }

  void completeExpectedTokens(ArrayRef<StringRef> tokens,
                              bool isOptional) override {
    for (StringRef token : tokens)
      found.push_back(
          {token.str(), Completion::Keyword, isOptional ? "optional" : ""});
  }

  void completeAttribute(const llvm::StringMap<Attribute> &aliases) override {
    for (StringRef name :
         {"true", "false", "unit", "array", "dense", "dense_resource", "sparse",
          "affine_map", "affine_set", "strided", "loc"})
      found.push_back({name.str(), Completion::Attribute});
    addAliases("#", aliases, Completion::Attribute);
  }

  void completeType(const llvm::StringMap<Type> &aliases) override {
    llvm::append_range(found, completeTypes(/*isWithinLlvm=*/false, context));
    addAliases("!", aliases, Completion::Type);
  }

private:
  template <typename T>
  void addAliases(StringRef sigil, const llvm::StringMap<T> &aliases,
                  Completion::Kind kind) {
    for (StringRef name : aliases.keys())
      found.push_back({(sigil + name).str(), kind, "alias"});
  }

  MLIRContext &context;
};

/// Returns the op to take out for an error at `offset`, or `kNone` if the
/// cursor is in that op.
Index opToBlame(const SyntaxTree &tree, Offset offset) {
  Index op = tree.opToBlame(offset);
  return op != SyntaxTree::kNone && tree.ops[op].last + 1 < tree.size()
             ? op
             : SyntaxTree::kNone;
}

/// Completes at the end of `text`, taking out the broken ops that stand in the
/// way.
Completions completeAfterRepairs(std::string text, Toolchain &toolchain) {
  for (unsigned repairs = 0;; ++repairs) {
    Completions found = expectedAfter(text, toolchain.contextFor(text.size()));
    if (!found.empty() || repairs == kMostRepairs)
      return found;

    Slice slice = Slice::whole(text);
    auto outcome = ParsedSlice::parse(slice, toolchain);
    const auto *error = std::get_if<ParseError>(&outcome);
    if (!error || !error->offset)
      return found;
    SyntaxTree tree(text, 0, Fields::Skipped);
    Index op = opToBlame(tree, *error->offset);
    // That parse has renewed the context, if an earlier slice was at fault.
    if (op == SyntaxTree::kNone)
      return expectedAfter(text, toolchain.contextFor(text.size()));
    Range range = tree.rangeOf(tree.ops[op]);
    text.erase(range.begin, range.size());
  }
}

/// The start of a text, as our version's parser is to read it.
struct RespeltText {
  /// This respells all of `whole`, since the rest of an op may tell its form.
  RespeltText(StringRef whole, Offset end, MlirVersion version) {
    std::vector<TextEdit> edits;
    if (mustRespell(whole, version))
      edits = editsBefore(whole, end, version);
    for (const TextEdit &edit : edits) {
      Lexer lexer(edit.text);
      for (Token last, token = lexer.next(); !token.is(Token::End);
           last = std::exchange(token, lexer.next()))
        if (last.is(Token::Value) && token.is('='))
          madeUpValues.insert(last.text);
    }
    text = EditedText(whole.take_front(end), std::move(edits)).text;
  }

  /// Returns what the parser expects once `tail` follows the text.
  Completions complete(StringRef tail, Toolchain &toolchain) const {
    Completions found = completeAfterRepairs(text + tail.str(), toolchain);
    std::erase_if(found, [&](const Completion &each) {
      return madeUpValues.contains(each.text);
    });
    return found;
  }

  std::string text;

private:
  llvm::StringSet<> madeUpValues;

  /// The ops that our version cannot express are taken out.
  static std::vector<TextEdit> editsBefore(StringRef whole, Offset end,
                                           MlirVersion version) {
    Respelling found = respell(whole, Range::sized(0, whole.size()), version);
    std::vector<TextEdit> edits = found.edits();
    if (found.needsStandIns()) {
      SyntaxTree tree(whole.str(), 0, Fields::Skipped);
      for (const Rewrite &rewrite : found.rewrites)
        if (Index op = tree.places[tree.before(rewrite.range.begin + 1)].op;
            rewrite.isObstacle() && op != SyntaxTree::kNone)
          edits.push_back({tree.rangeOf(tree.ops[op]), ""});
    }
    std::erase_if(edits, [&](const TextEdit &edit) {
      return edit.range.begin >= end || edit.range.end > end;
    });
    return edits;
  }
};

/// Returns the keywords of the clauses that the op at the cursor lacks, if its
/// dictionary could start there.
Completions completeClauses(const CompletionQuery &query,
                            Toolchain &toolchain) {
  MlirVersion version = query.settings.version();
  if (!version.isNewer())
    return {};
  std::string text = query.slice.text.substr(0, query.offset) + "{x}";
  SyntaxTree tree(text, 0, Fields::Skipped);
  SyntaxTree::Place place = tree.places[tree.size() - 3];
  if (place.bracket != SyntaxTree::kNone || tree.isGeneric(place.op))
    return {};
  Completions found;
  for (StringRef keyword :
       Vocabulary(version.stated).clauseKeywords(tree.nameOf(place.op)))
    if (llvm::none_of(
            tree.span(tree.ops[place.op].first, tree.size()).tokens(),
            [&](const Token &token) { return token.text == keyword; }))
      found.push_back({keyword.str(), Completion::Keyword, "optional"});
  if (found.empty())
    return {};

  // The op's other clauses go into that dictionary, which is then reopened.
  text = RespeltText(text, text.size(), version).text;
  if (!text.ends_with('}'))
    return {};
  text.pop_back();
  return completeAfterRepairs(text + ", y = ", toolchain).empty()
             ? Completions()
             : found;
}

} // namespace

Completions expectedAfter(const std::string &text, MLIRContext &context) {
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text), SMLoc());
  Collector collector(SMLoc::getFromPointer(text.data() + text.size()),
                      context);
  ErrorCollector ignored(&context);
  Block block;
  // The parse always fails, at the cursor if not before.
  std::ignore = parseAsmSourceFile(
      sources, &block, ParserConfig(&context, /*verifyAfterParse=*/false),
      nullptr, &collector);
  return std::move(collector.found);
}

Completions completeValues(const CompletionQuery &query, Toolchain &toolchain) {
  // Any op can see the same values, so the half-typed op is replaced by a valid
  // one.
  Offset end = query.offset;
  SyntaxTree tree(query.slice.text.substr(0, end) + "%", 0, Fields::Skipped);
  if (Index op = tree.places.back().op; op != SyntaxTree::kNone)
    end = tree[tree.ops[op].first].offset;
  RespeltText above(query.slice.text, end, query.settings.version());
  return above.complete("%cursor = \"unknown.op\"(%", toolchain);
}

Completions completeSyntax(const CompletionQuery &query, Toolchain &toolchain) {
  Completions found = completeClauses(query, toolchain);
  RespeltText above(query.slice.text, query.offset, query.settings.version());
  llvm::append_range(found, above.complete("", toolchain));
  return found;
}

} // namespace llvmlsp
