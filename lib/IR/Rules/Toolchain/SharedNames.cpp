#include "Base/Search.h"
#include "Parse/Errors.h"
#include "Rules/Toolchain/Toolchain.h"
#include "Syntax/QuotedString.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace llvmlsp {

using namespace mlir;

namespace {

/// Visits the offset just after each `opening` in the code of the subjects and
/// aliases, with that item as the current one. The set is empty at the start of
/// each item.
void forEachOpening(
    SliceContext &context, StringRef opening,
    function_ref<void(StringRef text, Offset, llvm::SmallDenseSet<StringRef> &)>
        visit) {
  const Slice &slice = context.parsed.slice;
  for (auto [index, segment] : llvm::enumerate(slice.segments)) {
    if (segment.role != Segment::Subject && segment.role != Segment::Alias)
      continue;
    StringRef text = StringRef(slice.text).take_front(segment.code.end);
    llvm::SmallDenseSet<StringRef> seen;
    for (size_t at = segment.code.begin;
         (at = findWord(text, opening, at)) != StringRef::npos; ++at) {
      context.reporter.enter(index);
      visit(text, at + opening.size(), seen);
    }
  }
}

bool isInComment(StringRef text, Offset offset) {
  return findWord(text.slice(lineStartAt(text, offset), offset), "//") !=
         StringRef::npos;
}

void recordStructs(SliceContext &context) {
  llvm::StringMap<uint64_t> hashes;
  forEachOpening(
      context, "struct<\"", [&](StringRef text, Offset after, auto &seen) {
        Token name = Lexer(text, after - 1).next();
        if (seen.contains(name.text) || isInComment(text, name.offset))
          return;
        seen.insert(name.text);
        std::string identifier = unquotedName(name.text);
        auto [hash, isNew] = hashes.try_emplace(identifier);
        if (isNew)
          hash->second =
              llvm::xxh3_64bits(printed(LLVM::LLVMStructType::getIdentified(
                  context.parsed.context(), identifier)));
        context.reporter.item().names.push_back(
            {SharedName::Struct, identifier, name.range(), hash->second});
      });
}

/// Returns what the `<...>` at `offset` holds, as MLIR prints it. Returns
/// nothing if that takes an alias, or more than a line.
std::optional<std::string> referentAt(StringRef text, Offset offset,
                                      MLIRContext *context) {
  StringRef inside = text.substr(offset + 1);
  if (inside.starts_with(">"))
    return "unit";
  ErrorCollector ignored(context);
  size_t size = 0;
  Attribute referent = parseAttribute(
      inside.take_front(inside.find_first_of("\r\n")), context, Type(), &size);
  return referent ? std::optional(printed(referent)) : std::nullopt;
}

void recordDistincts(SliceContext &context) {
  forEachOpening(
      context, "distinct[", [&](StringRef text, Offset after, auto &seen) {
        StringRef number = text.substr(after).take_while(llvm::isDigit);
        Offset end = after + number.size() + 1;
        if (!text.substr(end - 1).starts_with("]<") || seen.contains(number) ||
            isInComment(text, after))
          return;
        seen.insert(number);
        if (std::optional<std::string> referent =
                referentAt(text, end, context.parsed.context()))
          context.reporter.item().names.push_back(
              {SharedName::Distinct,
               number.str(),
               {static_cast<Offset>(after - StringRef("distinct[").size()),
                end},
               llvm::xxh3_64bits(*referent)});
      });
}

/// Returns the first `#llvm.di_subprogram<...>` in a location, through its
/// aliases.
Syntax subprogramIn(const ParsedSlice &parsed, Syntax location) {
  llvm::SmallDenseSet<StringRef> seen;
  for (SmallVector<Syntax> pending = {location}; !pending.empty();) {
    Syntax rest = pending.pop_back_val();
    if (rest.front().is("#llvm.di_subprogram"))
      return rest;
    if (!rest)
      continue;
    pending.push_back(rest.dropFront());
    if (rest.front().isAliasName() && seen.insert(rest.front().text).second)
      pending.push_back(parsed.valueOfAlias(rest.front()));
  }
  return {};
}

void recordSubprogram(SliceContext &context, LLVM::LLVMFuncOp function) {
  if (function.isExternal() ||
      !function.getLoc()
           ->findInstanceOf<FusedLocWith<LLVM::DISubprogramAttr>>())
    return;
  // The parser does not tell which number a distinct attribute was written
  // with.
  Syntax location = context.parsed.syntaxOf(function).location();
  Syntax subprogram = subprogramIn(context.parsed, location);
  Syntax id = context.parsed.resolved(subprogram.parameter("id"));
  if (Syntax identity = id ? id : subprogram.group('<'))
    context.item->names.push_back(
        {SharedName::Subprogram, identity.text(), location.range()});
}

void recordModuleFlags(SliceContext &context, LLVM::ModuleFlagsOp op) {
  const ParsedSlice &parsed = context.parsed;
  Syntax written = parsed.syntaxOf(op).group('[');
  for (auto [index, each] : llvm::enumerate(op.getFlags()))
    if (auto flag = dyn_cast<LLVM::ModuleFlagAttr>(each);
        flag && flag.getBehavior() != LLVM::ModFlagBehavior::Require)
      context.item->names.push_back(
          {SharedName::ModuleFlag, flag.getKey().str(),
           written.element(index).rangeOr(parsed.nameRange(op))});
}

/// Records the names that only one item may have, for the ops of the module
/// that `translate` takes.
void recordExclusives(SliceContext &context, Operation *op) {
  const ParsedSlice &parsed = context.parsed;
  Operation *parent = op->getParentOp();
  if (isa_and_present<LLVM::ComdatOp>(parent))
    parent = parent->getParentOp();
  if (parent != parsed.root())
    return;
  if (auto function = dyn_cast<LLVM::LLVMFuncOp>(op))
    recordSubprogram(context, function);
  else if (auto flags = dyn_cast<LLVM::ModuleFlagsOp>(op))
    recordModuleFlags(context, flags);
  else if (auto selector = dyn_cast<LLVM::ComdatSelectorOp>(op);
           selector && !context.repaired.contains(op))
    context.item->names.push_back(
        {SharedName::ComdatSelector, selector.getSymName().str(),
         parsed.syntaxOf(op).symbol().rangeOr(parsed.nameRange(op))});
}

} // namespace

void recordSharedNames(SliceContext &context) {
  recordStructs(context);
  recordDistincts(context);
}

void recordItemOp(SliceContext &context, Operation *op) {
  recordExclusives(context, op);
  if (op->hasTrait<OpTrait::IsTerminator>())
    context.item->unlessLast = {
        Code::Verifier, context.parsed.nameRange(op),
        ("'" + op->getName().getStringRef() +
         "' op must be the last operation in the parent block")
            .str()};
}

} // namespace llvmlsp
