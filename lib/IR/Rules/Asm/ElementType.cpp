#include "Rules/Asm/Rules.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

using namespace mlir;

namespace {

/// Returns the type at `pointer`, from its definition or else from its uses.
Type pointeeOf(Value pointer) {
  if (auto alloca = pointer.getDefiningOp<LLVM::AllocaOp>();
      alloca && alloca.getElemTypeAttr())
    return alloca.getElemType();
  if (auto address = pointer.getDefiningOp<LLVM::AddressOfOp>();
      address && address.getGlobalNameAttr())
    if (auto global = SymbolTable::lookupNearestSymbolFrom<LLVM::GlobalOp>(
            address, address.getGlobalNameAttr());
        global && global.getGlobalTypeAttr())
      return global.getType();

  Type agreed;
  for (OpOperand &use : pointer.getUses()) {
    Operation *user = use.getOwner();
    Type accessed;
    if (isa<LLVM::LoadOp>(user) && user->getNumResults() == 1)
      accessed = user->getResult(0).getType();
    else if (isa<LLVM::StoreOp>(user) && use.getOperandNumber() == 1)
      accessed = user->getOperand(0).getType();
    if (accessed && agreed && accessed != agreed)
      return {};
    agreed = accessed ? accessed : agreed;
  }
  auto step = pointer.getDefiningOp<LLVM::GEPOp>();
  if (!agreed && step && step.getElemTypeAttr() &&
      step.getRawConstantIndicesAttr() &&
      step.getRawConstantIndices().size() == 1)
    return step.getElemType();
  return agreed;
}

/// Returns one fix for all the `missing` operands, since they share one list.
Fix insertElementTypes(const AsmStatement &statement,
                       ArrayRef<OperandEntry> entries,
                       ArrayRef<size_t> missing) {
  Fix fix = {"Add ", {}, /*isCertain=*/true};
  Syntax list = statement.attrsSyntax();
  SmallVector<Syntax, 4> written = list.elements();
  SmallVector<std::string> added;
  llvm::ListSeparator comma;
  for (size_t operand : missing) {
    Type type = pointeeOf(statement.op->getOperand(operand));
    fix.isCertain &= static_cast<bool>(type);
    if (!type)
      type = statement.outputCount() == 1 && statement.resultFits(1)
                 ? statement.resultType()
                 : IntegerType::get(statement.op.getContext(), 8);
    std::string entry = llvm::formatv("{{elementtype = {0}}", type);
    fix.title += (StringRef(comma) + "'" + entry + "'").str();

    size_t index = entries[operand].index;
    if (index < written.size()) {
      fix.edits.push_back({written[index].range(), entry});
    } else {
      added.resize(index - written.size(), "{}");
      added.push_back(entry);
    }
  }

  std::string text = llvm::join(added, ", ");
  if (!list)
    fix.edits.push_back(
        statement.newOperandAttrs().of("operand_attrs = [" + text + "]"));
  else if (!added.empty())
    fix.edits.push_back(list.newElement().of(text));

  return fix;
}

void reportOnDirect(RuleContext &context, const AsmStatement &statement,
                    const Constraint &constraint, size_t index) {
  Syntax element = statement.attrsSyntax().element(index);
  Finding &finding =
      context
          .report(Code::AsmElementtype,
                  statement.source.resolved(element)
                      .entry("elementtype")
                      .rangeOr(statement.nameRange()),
                  "LLVM allows 'elementtype' only on an indirect ('*') "
                  "operand, and this one's constraint is '" +
                      statement.spellingOf(constraint) + "'")
          .note(statement.inConstraints(constraint.range), "the constraint");
  if (element)
    finding.offer("Remove 'elementtype'", {{element.range(), "{}"}});
}

} // namespace

bool checkElementTypes(RuleContext &context, const AsmStatement &statement,
                       ArrayRef<OperandEntry> entries) {
  bool isSound = true;
  SmallVector<const Constraint *> takers = statement.operandConstraints();
  SmallVector<size_t> missing;
  for (auto [operand, constraint, entry] : llvm::enumerate(takers, entries)) {
    Type type = statement.op->getOperand(operand).getType();
    if (constraint->isIndirect && !isa<LLVM::LLVMPointerType>(type)) {
      context
          .report(Code::AsmElementtype, statement.operandRange(operand),
                  llvm::formatv("the constraint '{0}' is indirect, so LLVM "
                                "needs a pointer here, not "
                                "'{1}'; pass one, or drop the '*'",
                                statement.spellingOf(*constraint), type))
          .note(statement.inConstraints(constraint->range), "the constraint");
      isSound = false;
    } else if (constraint->isIndirect && !entry.elementType &&
               !entry.isFaulty) {
      missing.push_back(operand);
    } else if (!constraint->isIndirect && entry.elementType) {
      reportOnDirect(context, statement, *constraint, entry.index);
      isSound = false;
    }
  }
  if (missing.empty())
    return isSound;

  Fix fix = insertElementTypes(statement, entries, missing);
  for (size_t operand : missing) {
    context
        .report(Code::AsmElementtype,
                statement.inConstraints(takers[operand]->range),
                "the constraint '" + statement.spellingOf(*takers[operand]) +
                    "' is indirect, so LLVM needs the type that its operand "
                    "points to: add "
                    "'{elementtype = TYPE}' as entry " +
                    Twine(entries[operand].index) + " of 'operand_attrs'")
        .fixes.push_back(fix);
    fix.isCertain = false; // The first fix corrects them all.
  }
  return false;
}

} // namespace llvmlsp
