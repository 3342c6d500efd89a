#include "Parse/SliceParser.h"

#include "Base/Limits.h"
#include "Base/UpstreamMessages.h"
#include "Parse/ForeignNames.h"
#include "Parse/NearestOp.h"
#include "Parse/Toolchain.h"
#include "Versions/ChangeTable.h"

namespace llvmlsp {

namespace {

constexpr SyntaxTree::Index kNone = SyntaxTree::kNone;

/// Each error costs another parse, so a large slice gets fewer of them.
constexpr size_t kMostBytesForErrors = 2 * limits::kMebibyte;
constexpr size_t kMostErrors = 20;

/// Whether it is clear where the op ends and what it defines.
bool hasClearBounds(const SyntaxTree &tree, SyntaxTree::Index index,
                    Range item) {
  const SyntaxTree::Op &op = tree.ops[index];
  if (op.name == kNone || !item.contains(tree.rangeOf(op)))
    return false;
  for (auto i = tree.before(item.begin) + 1;
       i < tree.size() && tree[i].offset < item.end; ++i) {
    const Token &token = tree[i];
    bool isOwn = tree.places[i].op == index;
    if ((token.isCloser() && !token.is('>') && !tree.places[i].isCloser) ||
        (token.closer() && (isOwn || !token.is('<')) &&
         !tree.opens(i, token.text.front()) && !token.is("{-#")) ||
        (isOwn && i > op.first && token.startsLine && !token.isCloser() &&
         !token.is(Token::Word) && token.column <= tree[op.first].column))
      return false;
  }
  return true;
}

} // namespace

bool SliceParser::isKnownDialect(StringRef name) {
  return toolchain.context().getOrLoadDialect(name);
}

bool SliceParser::isOfUnknownDialect(StringRef opName) {
  auto [entry, isNew] = isUnknownByName.try_emplace(opName);
  auto [dialect, rest] = opName.split('.');
  // `std` was MLIR's own, and its ops can be upgraded.
  if (isNew)
    entry->second = !rest.empty() && dialect != "std" &&
                    (isKnownDialect(dialect)
                         ? isExtensionOp(opName, toolchain.context())
                         : nearestOps(opName, toolchain.context()).empty());
  return entry->second;
}

bool SliceParser::mentionsForeignName(Index op) const {
  for (Index i = tree->ops[op].first; i <= tree->ops[op].last;
       i = tree->places[i].opens == kNone ? i + 1 : tree->skip(i))
    if (isForeign[i])
      return true;
  return false;
}

void SliceParser::replace(Index op) {
  Offset offset = (*tree)[tree->ops[op].first].offset;
  // Only the name of another item matters.
  treatments[op] = slice.segmentAt(offset).role == Segment::Symbol
                       ? Treatment::Closed
                       : Treatment::StandIn;
  // A name without a dialect is that of the op around it.
  for (Index inner = op + 1;
       inner < tree->ops.size() && tree->ops[inner].first < tree->ops[op].last;
       ++inner)
    if (StringRef name = tree->nameOf(inner);
        isReplaced(tree->parentOf(inner)) && !isReplaced(inner) &&
        !name.contains('.') && name != "module")
      treatments[inner] = Treatment::StandIn;
}

bool SliceParser::findWhatIsForeign() {
  tree.emplace(slice.text, 0, Fields::Skipped);
  treatments.resize(tree->ops.size());
  isForeign.resize(tree->size());

  llvm::StringSet<> foreignAliases;
  for (auto [index, token] : llvm::enumerate(tree->tokens)) {
    if ((!token.is(Token::Type) && !token.is(Token::Attribute)) ||
        tree->isResultNumber(index))
      continue;
    bool isExtension = isExtensionName(token, toolchain.context());
    if (isExtension)
      extensionNames.push_back(token.offset);
    isForeign[index] =
        tree->isAlias(index)
            ? foreignAliases.contains(token.text)
            : isExtension ||
                  !isKnownDialect(token.text.drop_front().split('.').first);
    if (Index op = tree->places[index].op;
        isForeign[index] && op != kNone && tree->ops[op].name == kNone)
      foreignAliases.insert((*tree)[tree->ops[op].first].text);
  }

  for (auto [index, op] : llvm::enumerate(tree->ops)) {
    // Anywhere else, the name may be a word of the previous op.
    bool isSurelyOp = (*tree)[op.first].startsLine || op.name != op.first ||
                      (*tree)[op.first - 1].is('{');
    if (isSurelyOp && !tree->isGeneric(index) &&
        isOfUnknownDialect(tree->nameOf(index))) {
      replace(index);
      unknownOps.push_back((*tree)[op.name].range());
    }
  }
  return !unknownOps.empty() || isForeign.any();
}

/// One mistake may show at every use of a name, and all along its line.
bool SliceParser::repeatsEarlierError(const ParseError &error) const {
  auto wordAt = [&](Offset offset) {
    return (*tree)[tree->before(offset + 1)].text;
  };
  return llvm::any_of(leftOut, [&](const ParseError &earlier) {
    return lineStartAt(slice.text, *earlier.offset) ==
               lineStartAt(slice.text, *error.offset) ||
           (upstream::isAboutLocalName(error.message) &&
            wordAt(*earlier.offset) == wordAt(*error.offset));
  });
}

bool SliceParser::excuse(const ParseError &error) {
  Index op = error.offset ? tree->opToBlame(*error.offset) : kNone;
  if (op == kNone)
    return false;
  StringRef message = error.message;

  // We cannot tell which names an unknown op hides from its regions.
  if (upstream::isAboutRedefinition(message)) {
    Index around = tree->places[tree->before(*error.offset + 1)].op;
    for (; around != kNone; around = tree->parentOf(around))
      if (treatments[around] == Treatment::StandIn &&
          !tree->ops[around].regions.empty() && !error.notes.empty() &&
          !tree->rangeOf(tree->ops[around]).contains(error.notes[0].first)) {
        treatments[around] = Treatment::Closed;
        return true;
      }
    return false;
  }
  if (isReplaced(op) || tree->ops[op].name == kNone)
    return false;

  StringRef name = tree->nameOf(op);
  const SyntaxTree::Op &parts = tree->ops[op];
  bool continuesStandIn =
      !(*tree)[parts.first - 1].is('{') && parts.first > 0 &&
      isReplaced(tree->places[parts.first - 1].op) &&
      parts.first == parts.name &&
      (!(*tree)[parts.first].startsLine ||
       (!name.contains('.') && upstream::isAboutUnknownOp(message) &&
        nearestOps(name, toolchain.context()).empty()));
  if (continuesStandIn || repeatsEarlierError(error)) {
    replace(op);
    return true;
  }
  if (upstream::isAboutUnknownOp(message)) {
    if (!isOfUnknownDialect(name) && mayBeNewerOp(name)) {
      replace(op);
      respelling.found.rewrites.push_back(
          {(*tree)[parts.name].range(),
           ("the unknown op '" + name + "'").str()});
      return true;
    }
    if (!isOfUnknownDialect(name))
      return false;
    replace(op);
    unknownOps.push_back((*tree)[parts.name].range());
    return true;
  }

  // An op may want an interface of a type, which we cannot know it to have.
  if (!upstream::mayBeAboutKindOfType(message) || !mentionsForeignName(op))
    return false;
  for (Index each = op; each < tree->ops.size(); ++each)
    if (tree->nameOf(each) == name && mentionsForeignName(each))
      replace(each);
  return true;
}

/// This quick test comes first, so that reporting a typo need not wait for a
/// syntax tree.
bool SliceParser::mayComeFromIgnorance(const ParseError &error) {
  if (!upstream::isAboutUnknownOp(error.message))
    return upstream::mayBeAboutKindOfType(error.message) ||
           upstream::isAboutUnknownMnemonic(error.message);
  return error.offset &&
         (respelling.version.isNewer() ||
          isOfUnknownDialect(Lexer(slice.text, *error.offset).next().text));
}

/// The table of changes cannot have the ops of the main branch that come after
/// it. The LLVM dialect seldom gains any but intrinsics, and `llvm.ret` or
/// `llvm.phi` is a common mistake.
bool SliceParser::mayBeNewerOp(StringRef name) const {
  return respelling.version.isNewer() &&
         respelling.version.allows(MlirVersion::kOwn + 2) &&
         (!name.starts_with("llvm.") || name.starts_with("llvm.intr.")) &&
         name.contains('.') && !name.ends_with(".") &&
         nearestOps(name, toolchain.context()).empty() &&
         nearestNewerOps(name).empty();
}

void SliceParser::replaceWhatCannotBeRespelt() {
  if (!tree && respelling.found.needsStandIns())
    findWhatIsForeign();
  for (const Rewrite &rewrite : respelling.found.rewrites)
    if (rewrite.isObstacle())
      replace(opOf(rewrite));
}

std::vector<TextEdit> SliceParser::editsOfRespelling() const {
  std::vector<TextEdit> edits;
  for (const Rewrite &rewrite : respelling.found.rewrites)
    if (!tree || !isReplaced(opOf(rewrite)))
      llvm::append_range(edits, rewrite.edits);
  return edits;
}

std::optional<std::unique_ptr<ParsedSlice>> SliceParser::parseOnThreads() {
  if (respelling.found.needsStandIns())
    return std::nullopt;
  auto attempt = ParsedSlice::parseOnThreads(slice, toolchain, bufferName,
                                             respelling.found.edits());
  if (attempt && !*attempt)
    return respelling.look() ? parseOnThreads() : std::move(attempt);
  if (attempt)
    respelling.adapt(**attempt);
  return attempt;
}

ParsedSlice::Outcome SliceParser::parse() {
  if (slice.isRun && !tree)
    findWhatIsForeign();
  replaceWhatCannotBeRespelt();
  for (;;) {
    bytesParsed += slice.text.size();
    ParsedSlice::Outcome outcome = ParsedSlice::parse(
        slice, toolchain, bufferName, editsOfRespelling(),
        tree ? std::make_unique<StandInText>(*tree, treatments, isForeign,
                                             extensionNames, slice.isRun)
             : nullptr);
    const auto *error = std::get_if<ParseError>(&outcome);
    if (!error)
      respelling.adapt(*std::get<std::unique_ptr<ParsedSlice>>(outcome));
    else if (respelling.look())
      return parse();
    if (!error || (!tree && !mayComeFromIgnorance(*error)))
      return outcome;
    bool hasNewStandIns = (!tree && findWhatIsForeign()) || excuse(*error);
    if (!hasNewStandIns)
      return outcome;
  }
}

bool SliceParser::leaveOut(const ParseError &error) {
  if (!error.offset || leftOut.size() == kMostErrors ||
      (!leftOut.empty() && bytesParsed > kMostBytesForErrors) ||
      upstream::isAboutRedefinition(error.message) ||
      upstream::isAboutStructure(error.message))
    return false;
  if (!tree)
    findWhatIsForeign();
  Index op = tree->opToBlame(*error.offset);
  const Segment &segment = slice.segmentAt(*error.offset);
  if (op == kNone || isReplaced(op) || segment.unclosed ||
      segment.role != Segment::Subject ||
      !hasClearBounds(*tree, op, segment.range))
    return false;
  // A broken header may have lost names that its body uses.
  if (!tree->ops[op].regions.empty() &&
      !upstream::isAboutUnknownOp(error.message) &&
      !upstream::isAboutLocalName(error.message))
    return false;
  replace(op);
  leftOut.push_back(error);
  return true;
}

} // namespace llvmlsp
