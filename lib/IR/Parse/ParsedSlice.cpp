#include "Parse/ParsedSlice.h"

#include "Base/UpstreamMessages.h"
#include "Document/Cutter.h"
#include "Messages/Progress.h"
#include "Parse/EmptySymbolTables.h"
#include "Parse/Errors.h"
#include "Parse/StandInDialect.h"
#include "Parse/Toolchain.h"

#include "mlir/AsmParser/AsmParser.h"
#include "llvm/Support/SourceMgr.h"

namespace llvmlsp {

using namespace mlir;

static ParseError describe(Diagnostic &error, llvm::SourceMgr &sources,
                           const EditedText *edited) {
  const llvm::MemoryBuffer &buffer = *sources.getMemoryBuffer(1);
  auto offsetOf = [&](Location location) -> std::optional<Offset> {
    auto place = dyn_cast<FileLineColLoc>(location);
    if (!place || place.getFilename() != buffer.getBufferIdentifier())
      return std::nullopt;
    SMLoc line = sources.FindLocForLineAndColumn(1, place.getLine(), 1);
    if (!line.isValid())
      return std::nullopt;
    Range range = Range::sized(
        line.getPointer() - buffer.getBufferStart() + place.getColumn() - 1, 0);
    return (edited ? edited->toWritten(range) : range).begin;
  };

  ParseError result = {offsetOf(error.getLocation()), error.str(), {}};
  for (Diagnostic &note : error.getNotes())
    if (std::optional<Offset> offset = offsetOf(note.getLocation()))
      result.notes.emplace_back(*offset, note.str());
  return result;
}

ParsedSlice::Outcome
ParsedSlice::parse(const Slice &slice, Toolchain &toolchain,
                   StringRef bufferName, ArrayRef<TextEdit> respelt,
                   std::unique_ptr<StandInText> standIns, bool namesTypes) {
  currentProgress = {Progress::Parsing};
  std::vector<TextEdit> edits;
  if (namesTypes)
    edits = nameRepeatedTypes(slice.text, Range::sized(0, slice.text.size()),
                              bufferName);
  namesTypes = !edits.empty();
  edits.insert(edits.begin(), respelt.begin(), respelt.end());
  llvm::append_range(edits, fillEmptySymbolTables(slice.text));
  if (standIns)
    llvm::append_range(edits, standIns->edits);
  auto edited = edits.empty() ? nullptr
                              : std::make_unique<EditedText>(slice.text,
                                                             std::move(edits));
  const std::string &read = edited ? edited->text : slice.text;
  ParseError error = {std::nullopt, "MLIR's parser refuses this", {}};
  {
    llvm::SourceMgr sources;
    sources.AddNewSourceBuffer(
        llvm::MemoryBuffer::getMemBuffer(read, bufferName), SMLoc());
    MLIRContext &context = toolchain.contextFor(read.size());
    ErrorCollector collector(&context);
    std::unique_ptr<ParsedSlice> parsed(new ParsedSlice(slice));
    Block block;
    if (succeeded(parseAsmSourceFile(
            sources, &block, ParserConfig(&context, /*verifyAfterParse=*/false),
            &parsed->parserState))) {
      parsed->standIns = std::move(standIns);
      parsed->edited = std::move(edited);
      emptySymbolTablesAgain(parsed->parserState);
      if (insertsOps(respelt))
        parsed->findInsertedOps();
      parsed->adopt(block, context);
      if (parsed->standIns)
        parsed->connectStandIns();
      return parsed;
    }
    if (!collector.errors.empty())
      error = describe(collector.errors.front(), sources, edited.get());
  }
  // The fault may be in one of those types.
  if (namesTypes && error.offset == 0U)
    return parse(slice, toolchain, bufferName, respelt, std::move(standIns),
                 /*namesTypes=*/false);
  // A named struct keeps its first body for as long as its context lives.
  if (!upstream::isAboutNamedStruct(error.message) ||
      !toolchain.isContextReused())
    return error;
  toolchain.renewContext();
  return parse(slice, toolchain, bufferName, respelt, std::move(standIns));
}

ParsedSlice::~ParsedSlice() {
  // Retired ops and the others may use each other's results.
  retired.dropAllReferences();
  if (rootModule && !retired.empty())
    root()->dropAllReferences();
}

void ParsedSlice::findInsertedOps() {
  for (const AsmParserState *each : states())
    for (const Definition &definition : each->getOpDefs())
      if (!isStandIn(definition.op) && toRange(definition.loc).empty())
        inserted.insert(definition.op);
}

void ParsedSlice::adopt(Block &block, MLIRContext &context) {
  findItemOps(block);
  if (!slice.hasImplicitModule && llvm::hasSingleElement(block) &&
      isa<ModuleOp>(block.front())) {
    rootModule = cast<ModuleOp>(block.front());
    root()->remove();
    return;
  }
  rootModule = ModuleOp::create(UnknownLoc::get(&context));
  root().getBody()->getOperations().splice(root().getBody()->end(),
                                           block.getOperations());
}

void ParsedSlice::findItemOps(Block &block) {
  for (Operation &op : block) {
    if (!isWritten(&op))
      continue;
    size_t segment = slice.segmentIndexAt(nameRange(&op).begin);
    outermost.push_back({&op, segment});
    if (isContainerOp(op.getName().getStringRef()) && op.getNumRegions() == 1 &&
        !op.getRegion(0).empty())
      findItemOps(op.getRegion(0).front());
  }
}

SmallVector<const AsmParserState *> ParsedSlice::states() const {
  SmallVector<const AsmParserState *> all;
  for (const Share &share : shares)
    all.push_back(&share.state);
  // The main state comes last because its module holds the others' ops.
  all.push_back(&parserState);
  return all;
}

std::vector<Segment> ParsedSlice::divideIntoItems() {
  assert(slice.isWhole);
  std::vector<Segment> segments;
  auto addAlias = [&](const auto &alias) {
    // An alias that is only used, or that we have made up, has no text.
    if (Range name = alias.definition.loc.isValid()
                         ? toRange(alias.definition.loc)
                         : Range();
        !name.empty())
      segments.push_back({name, Segment::Alias});
  };
  llvm::for_each(parserState.getAttributeAliasDefs(), addAlias);
  llvm::for_each(parserState.getTypeAliasDefs(), addAlias);
  for (const ItemOp &item : outermost)
    segments.push_back({fullRange(item.op), Segment::Subject});
  if (segments.empty())
    return slice.segments;

  // They are a few sorted runs, which is the worst case of an unstable sort.
  std::ranges::stable_sort(segments, {}, &Segment::range);
  Offset end = text().size();
  for (Segment &segment : llvm::reverse(segments)) {
    segment.code = segment.range = {segment.range.begin, end};
    end = segment.range.begin;
  }
  segments.front().range.begin = 0;
  for (ItemOp &item : outermost)
    item.segment =
        std::ranges::lower_bound(
            segments, fullRange(item.op).begin, {},
            [](const Segment &segment) { return segment.code.begin; }) -
        segments.begin();
  return segments;
}

void ParsedSlice::walk(const ItemOp &item,
                       function_ref<void(Operation *)> visit) const {
  if (isContainerOp(item.op->getName().getStringRef()))
    visit(item.op);
  else
    item.op->walk<WalkOrder::PreOrder>(visit);
}

const ParsedSlice::Share *
ParsedSlice::findShare(function_ref<bool(const Share &)> isWanted,
                       Operation *op) const {
  if (shares.empty())
    return nullptr;
  if (isWanted(shares[lastShare]))
    return &shares[lastShare];
  for (; op; op = op->getParentOp())
    if (auto own = shareOfItem.find(op); own != shareOfItem.end()) {
      lastShare = own->second;
      break;
    }
  for (size_t step = 0; step < shares.size(); ++step)
    if (size_t index = (lastShare + step) % shares.size();
        isWanted(shares[index]))
      return &shares[lastShare = index];
  return nullptr;
}

const ParsedSlice::Definition *ParsedSlice::definitionOf(Operation *op) const {
  if (!op || inserted.contains(op) ||
      (standIns && op->getName().getStringRef() == kStandInValues))
    return nullptr;
  op = replaced.lookup_or(op, op);
  const Definition *definition = parserState.getOpDef(op);
  if (!definition)
    findShare(
        [&](const Share &share) {
          definition = share.state.getOpDef(op);
          return definition != nullptr;
        },
        op);
  return definition;
}

const ParsedSlice::Definition *ParsedSlice::writtenAround(Operation *op) const {
  for (; op; op = op->getParentOp())
    if (const Definition *definition = definitionOf(op))
      return definition;
  return nullptr;
}

/// `edited` is null if MLIR has read `written` itself.
static Range rangeIn(StringRef written, const EditedText *edited,
                     SMRange range) {
  const char *start = range.Start.getPointer();
  Range offsets =
      Range::sized(start - (edited ? edited->text.data() : written.data()),
                   range.End.getPointer() - start);
  return edited ? edited->toWritten(offsets) : offsets;
}

Range ParsedSlice::toRange(SMRange range) const {
  const char *start = range.Start.getPointer();
  auto holdsRange = [&](StringRef read) {
    return std::less_equal()(read.begin(), start) &&
           std::less()(start, read.end());
  };
  const Share *share = shares.empty() || holdsRange(edited->text)
                           ? nullptr
                           : findShare([&](const Share &each) {
                               return holdsRange(each.edited->text);
                             });
  return rangeIn(text(), (share ? share->edited : edited).get(), range);
}

StringRef ParsedSlice::nameOf(Operation *op) const {
  StringRef written = nameRange(op).in(text()).trim('"');
  return isStandIn(op) || (isWritten(op) && written.contains('.'))
             ? written
             : op->getName().getStringRef();
}

Range ParsedSlice::nameRange(Operation *op) const {
  const auto *definition = writtenAround(op);
  return definition ? toRange(definition->loc) : Range{};
}

Range ParsedSlice::fullRange(Operation *op) const {
  const auto *definition = writtenAround(op);
  if (!definition)
    return {};
  Range range = toRange(definition->scopeLoc);
  if (!definition->resultGroups.empty())
    range.begin =
        toRange(definition->resultGroups.front().definition.loc).begin;
  else if (standIns && isStandIn(definition->op))
    range.begin = standIns->standIns
                      .lookup_or(range.begin, StandInText::StandIn{range.begin})
                      .begin;
  return range;
}

Operation *ParsedSlice::opAt(Offset offset) const {
  // The parser records an op when it ends, so inner ones come first.
  for (const AsmParserState *each : states())
    for (const auto &definition : each->getOpDefs())
      if (isWritten(definition.op) &&
          fullRange(definition.op).touches(offset)) {
        for (auto [standIn, original] : replaced)
          if (original == definition.op)
            return standIn;
        return definition.op;
      }
  return nullptr;
}

std::optional<Range> ParsedSlice::argumentRange(BlockArgument argument) const {
  const auto *block = parserState.getBlockDef(argument.getOwner());
  if (!block)
    findShare(
        [&](const Share &share) {
          block = share.state.getBlockDef(argument.getOwner());
          return block != nullptr;
        },
        argument.getOwner()->getParentOp());
  if (!block || argument.getArgNumber() >= block->arguments.size())
    return std::nullopt;
  return toRange(block->arguments[argument.getArgNumber()].loc);
}

static Operation *firstWrittenIn(Region &region, const Source &source) {
  for (Operation &op : region.getOps())
    if (source.isWritten(&op))
      return &op;
  return nullptr;
}

static Operation *lastWrittenIn(Region &region, const Source &source) {
  for (Block &block : llvm::reverse(region))
    for (Operation &op : llvm::reverse(block))
      if (source.isWritten(&op))
        return &op;
  return nullptr;
}

OpSyntax ParsedSlice::syntaxOf(Operation *op) const {
  if (!isWritten(op))
    return {};
  Range whole = fullRange(op);
  auto tree = trees.find(whole.begin);
  if (tree == trees.end()) {
    Range nested = {whole.end, whole.end};
    // Only a region's first and last ops matter, and it may have thousands.
    for (Region &region : op->getRegions())
      if (Operation *first = firstWrittenIn(region, *this))
        nested = {std::min(nested.begin, fullRange(first).begin),
                  fullRange(lastWrittenIn(region, *this)).end};
    tree = trees.try_emplace(whole.begin, text(), whole, nested).first;
  }
  return {tree->second, 0};
}

void ParsedSlice::forgetSyntaxOf(Operation *op) {
  Range whole = fullRange(op);
  trees.erase(trees.lower_bound(whole.begin), trees.lower_bound(whole.end));
}

std::optional<Offset> ParsedSlice::aliasDefinitionOf(StringRef name) const {
  SMRange definition;
  if (name.starts_with("!")) {
    if (const auto *alias = parserState.getTypeAliasDef(name.drop_front()))
      definition = alias->definition.loc;
  } else if (const auto *alias =
                 parserState.getAttributeAliasDef(name.drop_front())) {
    definition = alias->definition.loc;
  }
  return definition.isValid()
             ? std::optional(rangeIn(text(), edited.get(), definition).begin)
             : std::nullopt;
}

Syntax ParsedSlice::valueOfAlias(const Token &name) const {
  std::optional<Offset> defined =
      name.isAliasName() ? aliasDefinitionOf(name.text) : std::nullopt;
  if (!defined)
    return {};

  Offset begin = *defined;
  auto tree = trees.find(begin);
  if (tree == trees.end())
    tree = trees
               .try_emplace(begin, text(),
                            cutItem(text().substr(begin), Braces::Balanced)
                                .code.shifted(begin))
               .first;
  return tree->second.all().value();
}

Syntax ParsedSlice::resolved(Syntax syntax) const {
  while (Syntax value =
             syntax.size() == 1 ? valueOfAlias(syntax.front()) : Syntax())
    syntax = value;
  return syntax;
}

void ParsedSlice::retire(Operation *op) {
  if (op->getBlock())
    op->remove();
  retired.push_back(op);
}

} // namespace llvmlsp
