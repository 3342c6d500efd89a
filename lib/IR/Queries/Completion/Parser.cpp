// What MLIR's parser expects at the cursor, once the text above it parses.
#include "Parse/Errors.h"
#include "Parse/ParsedSlice.h"
#include "Parse/Toolchain.h"
#include "Queries/Completion/Topics.h"
#include "Syntax/SyntaxTree.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/AsmParser/CodeComplete.h"

namespace llvmlsp {
namespace {

using namespace mlir;
using Index = SyntaxTree::Index;

/// Each costs two parses of the function.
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
    // Before the type stands the op or argument that defines the value.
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

/// The op to take out for an error at `offset`. None if the cursor is in it.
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

} // namespace

Completions expectedAfter(const std::string &text, MLIRContext &context) {
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text), SMLoc());
  Collector collector(SMLoc::getFromPointer(text.data() + text.size()),
                      context);
  ErrorCollector ignored(&context);
  Block block;
  // It always fails, at the cursor if not before.
  std::ignore = parseAsmSourceFile(
      sources, &block, ParserConfig(&context, /*verifyAfterParse=*/false),
      nullptr, &collector);
  return std::move(collector.found);
}

Completions completeValues(const CompletionQuery &query, Toolchain &toolchain) {
  // Any op can see the same values, so the half-typed one gives way to a sound
  // one.
  std::string text = query.slice.text.substr(0, query.offset);
  SyntaxTree tree(text + "%", 0, Fields::Skipped);
  if (Index op = tree.places.back().op; op != SyntaxTree::kNone)
    text.resize(tree[tree.ops[op].first].offset);
  return completeAfterRepairs(text + "%cursor = \"unknown.op\"(%", toolchain);
}

Completions completeSyntax(const CompletionQuery &query, Toolchain &toolchain) {
  return completeAfterRepairs(query.slice.text.substr(0, query.offset),
                              toolchain);
}

} // namespace llvmlsp
