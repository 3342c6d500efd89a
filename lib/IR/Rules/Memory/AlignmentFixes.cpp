#include "Rules/Memory/Accesses.h"
#include "Rules/ParamAttr/Text.h"

namespace llvmlsp {

using namespace mlir;

static std::vector<TextEdit> setAlignment(const Source &source, Operation *op,
                                          uint64_t alignment) {
  if (Syntax number = source.valueOf(op, "alignment").before(":"))
    return {{number.range(), std::to_string(alignment)}};
  OpSyntax syntax = source.syntaxOf(op);
  if (!syntax)
    return {};
  return {syntax.newAttributeBeforeTypes().of(
      "alignment = " + Twine(alignment) + " : i64")};
}

static std::vector<TextEdit>
lowerClaim(const Source &source, const Access &access, uint64_t alignment) {
  Operation *op = access.op();
  if (isa<LLVM::LoadOp, LLVM::StoreOp>(op))
    return setAlignment(source, op, alignment);
  SmallVector<ParameterText> texts =
      textsOf(source, op, /*wantsResults=*/false);
  unsigned index = access.operand->getOperandNumber();
  Syntax number =
      index < texts.size()
          ? texts[index].dictionary.entry("llvm.align").value().before(":")
          : Syntax();
  return number ? number.replace(Twine(alignment)) : std::vector<TextEdit>();
}

void offerAlignments(BodyCheck &check, Finding &finding, const Access &access,
                     const Object &object, int64_t offset, uint64_t alignment) {
  uint64_t claimed = access.touch.alignment;
  if (isa<LLVM::LoadOp, LLVM::StoreOp>(access.op()) &&
      !access.op()->getAttr("alignment"))
    finding.note(check.source.nameRange(access.op()),
                 "it names no alignment, so it claims its type's");
  if (object.isPlacedHere && offset % static_cast<int64_t>(claimed) == 0)
    if (std::vector<TextEdit> edits =
            setAlignment(check.source, object.definition, claimed);
        !edits.empty())
      finding.offer("Align " + check.nameOf(object) + " to " + Twine(claimed),
                    std::move(edits));
  if (std::vector<TextEdit> edits = lowerClaim(check.source, access, alignment);
      !edits.empty())
    finding.offer("Claim an alignment of " + Twine(alignment),
                  std::move(edits));
}

} // namespace llvmlsp
