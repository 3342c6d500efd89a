// The part of `ParsedSlice` that parses a large module on several threads.
//
// Most of the functions are taken out of the text, and what is left is parsed
// first, with a marker in their place. The functions are then parsed in shares,
// and put where the marker is. Where to cut is only a guess from how MLIR
// prints. The parser confirms it: every share must parse alone, and the marker
// must come out between the ops of a module.
//
// Each share counts its lines from 1. The shares then have most of their
// locations in common, and a thread finds them in its cache instead of making a
// new one for each op under the context's lock.
#include "Base/Search.h"
#include "Messages/Progress.h"
#include "Parse/AliasDialect.h"
#include "Parse/ContextThreads.h"
#include "Parse/EmptySymbolTables.h"
#include "Parse/ParsedSlice.h"
#include "Parse/Toolchain.h"

#include "mlir/AsmParser/AsmParser.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SourceMgr.h"

#include <atomic>

namespace llvmlsp {

using namespace mlir;

namespace {

constexpr size_t kLeastShareBytes = 64 << 10, kMostShares = 256;
/// The file in the locations that count their lines from the start of a share.
constexpr StringLiteral kShareBuffer = "<share>";
constexpr StringLiteral kMarker = "_standin.functions";

/// Each run of the parser numbers these on its own.
bool namesParserState(StringRef text) {
  return findWord(text, "distinct") != StringRef::npos ||
         findWord(text, "dense_resource") != StringRef::npos;
}

bool isNamePart(char c) {
  return llvm::isAlnum(c) || c == '_' || c == '$' || c == '-';
}

/// The names in a share that may be those of aliases or dialects. Strings and
/// comments add a few that are neither, which does no harm.
struct MentionedNames {
  explicit MentionedNames(StringRef text) {
    for (char sigil : {'#', '!'})
      for (size_t at = 0; (at = text.find(sigil, at)) != StringRef::npos; ++at)
        if (StringRef name = text.substr(at + 1).take_while(isNamePart);
            name != "llvm")
          sigilled.insert(text.substr(at, name.size() + 1));
    for (size_t at = 0; (at = text.find('.', at)) != StringRef::npos; ++at) {
      size_t begin = at;
      while (begin > 0 &&
             (llvm::isAlnum(text[begin - 1]) || text[begin - 1] == '_'))
        --begin;
      if (StringRef name = text.slice(begin, at); name != "llvm")
        prefixes.insert(name);
    }
  }

  /// These names include their `#` or `!`.
  llvm::DenseSet<StringRef> sigilled;
  /// The words before a dot.
  llvm::DenseSet<StringRef> prefixes;
};

/// Loading a dialect is not thread-safe, so the parser must find it loaded.
void loadDialects(MLIRContext &context,
                  ArrayRef<std::optional<MentionedNames>> names) {
  for (StringRef dialect : context.getAvailableDialects()) {
    std::string attribute = ("#" + dialect).str(), type = ("!" + dialect).str();
    if (llvm::any_of(names, [&](const std::optional<MentionedNames> &each) {
          return each->prefixes.contains(dialect) ||
                 each->sigilled.contains(attribute) ||
                 each->sigilled.contains(type);
        }))
      context.getOrLoadDialect(dialect);
  }
}

bool parseInto(Block &block, AsmParserState &state, const std::string &text,
               StringRef bufferName, MLIRContext &context) {
  // A module that crashes the parser in this way is not valid anyway.
  if (!fillEmptySymbolTables(text).empty())
    return false;
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text, bufferName),
                             SMLoc());
  return succeeded(parseAsmSourceFile(
      sources, &block, ParserConfig(&context, /*verifyAfterParse=*/false),
      &state));
}

/// Returns null unless the marker is among the ops of the outermost module.
Operation *findMarker(Block &top) {
  Block *body = &top;
  if (llvm::hasSingleElement(top) && isa<ModuleOp>(top.front()) &&
      top.front().getNumRegions() == 1 &&
      top.front().getRegion(0).hasOneBlock())
    body = &top.front().getRegion(0).front();
  for (Operation &op : *body)
    if (op.getName().getStringRef() == kMarker)
      return &op;
  return nullptr;
}

/// A value outside any function would be in scope in all the shares.
bool definesValues(Block &block) {
  return block.getNumArguments() > 0 || llvm::any_of(block, [](Operation &op) {
           return op.getNumResults() > 0;
         });
}

} // namespace

SmallVector<Offset> ParsedSlice::guessCuts(StringRef text) {
  StringRef opening = "\n  llvm.func ";
  size_t first = findWord(text, opening);
  if (first == StringRef::npos)
    first = findWord(text, opening = "\nllvm.func ");
  if (first == StringRef::npos)
    return {};
  // Bisection finds the last function without reading the aliases after it.
  size_t last = first;
  for (size_t end = text.size(); end - last > 1;) {
    size_t middle = last + (end - last) / 2;
    size_t next =
        findWord(text.take_front(end + opening.size()), opening, middle);
    if (next < end)
      last = next;
    else
      end = middle;
  }

  size_t count = std::min(kMostShares, (last - first) / kLeastShareBytes);
  SmallVector<Offset> cuts;
  for (size_t index = 0; index <= count && count > 1; ++index)
    if (size_t from = first + (last - first) * index / count;
        cuts.empty() || from >= cuts.back())
      cuts.push_back(findWord(text, opening, from) + 1);
  return cuts.size() < 3 ? SmallVector<Offset>() : cuts;
}

bool ParsedSlice::parseShare(Share &share, Range range,
                             ArrayRef<TextEdit> respelt,
                             const llvm::DenseSet<StringRef> &names,
                             StringRef bufferName, MLIRContext &context) const {
  // An alias stays on its side of the ops, since only a trailing location may
  // use one that comes later.
  std::string before, after;
  ptrdiff_t aliasCount = 0;
  for (StringRef name : names)
    if (std::optional<Offset> defined = aliasDefinitionOf(name)) {
      std::string &side = *defined < range.begin ? before : after;
      (((side += name) += '=') += name.front()) += kAliasDialectPrefix;
      (side += name.drop_front()) += ' ';
      ++aliasCount;
    }
  std::vector<TextEdit> edits = nameRepeatedTypes(text(), range, bufferName);
  aliasCount += llvm::count_if(
      edits, [](const TextEdit &edit) { return edit.range.empty(); });
  edits.insert(edits.begin(), respelt.begin(), respelt.end());
  edits.push_back({{0, range.begin}, before + "\n"});
  edits.push_back({{range.end, static_cast<Offset>(text().size())}, after});
  share.edited = std::make_unique<EditedText>(text(), std::move(edits));

  // An alias that the share defines itself would be hidden from the others.
  return parseInto(share.ops, share.state, share.edited->text, kShareBuffer,
                   context) &&
         !definesValues(share.ops) &&
         llvm::range_size(share.state.getAttributeAliasDefs()) +
                 llvm::range_size(share.state.getTypeAliasDefs()) ==
             static_cast<size_t>(aliasCount);
}

std::optional<std::unique_ptr<ParsedSlice>>
ParsedSlice::parseOnThreads(const Slice &slice, Toolchain &toolchain,
                            StringRef bufferName,
                            std::vector<TextEdit> respelt) {
  StringRef text = slice.text;
  SmallVector<Offset> cuts = guessCuts(text);
  if (cuts.empty())
    return std::nullopt;
  auto rangeOf = [&](size_t share) {
    return Range{cuts[share], cuts[share + 1]};
  };
  size_t count = cuts.size() - 1;
  auto beginOf = [](const TextEdit &edit) { return edit.range.begin; };
  if (!std::ranges::is_sorted(respelt, {}, beginOf))
    std::ranges::stable_sort(respelt, {}, beginOf);
  auto respeltIn = [&](Range range) {
    auto from = [&](Offset offset) {
      return std::to_address(
          std::ranges::lower_bound(respelt, offset, {}, beginOf));
    };
    return ArrayRef<TextEdit>(from(range.begin), from(range.end));
  };

  currentProgress = {Progress::Parsing};
  MLIRContext &context = toolchain.freshContextFor(text.size());
  ScopedDiagnosticHandler silence(&context, [](Diagnostic &) {});
  std::vector<std::optional<MentionedNames>> names(count);
  std::vector<unsigned> lineCounts(count);
  std::atomic<bool> needsOneParser = false;
  ContextThreads(context).forEach(count, [&](size_t share) {
    StringRef own = rangeOf(share).in(text);
    names[share].emplace(own);
    lineCounts[share] = own.count('\n');
    if (namesParserState(own))
      needsOneParser = true;
  });
  if (needsOneParser)
    return std::nullopt;

  std::unique_ptr<ParsedSlice> parsed(new ParsedSlice(slice));
  parsed->shares.resize(count);
  unsigned linesAbove = text.take_front(cuts.front()).count('\n'),
           lines = linesAbove;
  for (auto [share, own] : llvm::zip(parsed->shares, lineCounts))
    share.linesAbove = std::exchange(lines, lines + own);
  Range gap = {cuts.front(), cuts.back()};
  std::vector<TextEdit> edits = nameRepeatedTypes(
      text, {gap.end, static_cast<Offset>(text.size())}, bufferName);
  for (Range part : {Range{0, gap.begin}, Range{gap.end, ~Offset()}})
    edits.insert(edits.begin(), respeltIn(part).begin(), respeltIn(part).end());
  edits.push_back({gap, ("\"" + kMarker + "\"() : () -> ()").str() +
                            std::string(lines - linesAbove, '\n')});
  parsed->edited = std::make_unique<EditedText>(text, std::move(edits));
  Block top;
  if (!parseInto(top, parsed->parserState, parsed->edited->text, bufferName,
                 context))
    return nullptr;
  Operation *marker = findMarker(top);
  if (!marker || definesValues(*marker->getBlock()))
    return std::nullopt;

  lendAliases(context, &parsed->parserState);
  llvm::scope_exit endLoan([&] { lendAliases(context, nullptr); });
  loadDialects(context, names);
  std::atomic<bool> hasFailed = false;
  ContextThreads(context).forEach(count, [&](size_t share) {
    if (!hasFailed &&
        !parsed->parseShare(parsed->shares[share], rangeOf(share),
                            respeltIn(rangeOf(share)), names[share]->sigilled,
                            bufferName, context))
      hasFailed = true;
  });
  if (hasFailed)
    return nullptr;

  for (auto [index, share] : llvm::enumerate(parsed->shares)) {
    for (Operation &item : share.ops)
      parsed->shareOfItem[&item] = index;
    marker->getBlock()->getOperations().splice(marker->getIterator(),
                                               share.ops.getOperations());
  }
  parsed->retire(marker);
  if (insertsOps(respelt))
    parsed->findInsertedOps();
  parsed->adopt(top, context);
  parsed->fileName = StringAttr::get(&context, bufferName);
  return parsed;
}

void ParsedSlice::restoreLines() {
  if (shares.empty())
    return;
  auto shareBuffer = StringAttr::get(context(), kShareBuffer);
  ContextThreads(*context()).forEach(shares.size(), [&](size_t index) {
    const Share &share = shares[index];
    auto restore = [&](auto &&located) {
      // The first line holds the aliases that the share borrows.
      if (auto place = dyn_cast<FileLineColLoc>(located.getLoc());
          place && place.getFilename() == shareBuffer)
        located.setLoc(FileLineColLoc::get(
            fileName, share.linesAbove + place.getLine() - 1,
            place.getColumn()));
    };
    for (const Definition &definition : share.state.getOpDefs()) {
      restore(*definition.op);
      for (Region &region : definition.op->getRegions())
        for (Block &block : region)
          llvm::for_each(block.getArguments(), restore);
    }
  });
}

} // namespace llvmlsp
