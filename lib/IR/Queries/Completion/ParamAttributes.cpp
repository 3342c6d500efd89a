#include "Parse/ParsedSlice.h"
#include "Queries/Completion/Topics.h"
#include "Rules/ParamAttr/Rules.h"
#include "Versions/ChangeTable.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace llvmlsp {

using namespace mlir;
using LlvmAttr = llvm::Attribute;

static std::string valueOf(LlvmAttr::AttrKind kind) {
  if (LlvmAttr::isTypeAttrKind(kind))
    return "= type";
  if (LlvmAttr::isConstantRangeAttrKind(kind))
    return "= #llvm.constant_range";
  return LlvmAttr::isIntAttrKind(kind) && kind != LlvmAttr::Captures
             ? "= integer"
             : "";
}

Completions completeParamAttributes(const CompletionQuery &query,
                                    Toolchain &toolchain) {
  // The function at the cursor is half typed, so the rules judge a stand-in for
  // it.
  std::string text;
  for (const Segment &segment : query.slice.segments)
    if (segment.role == Segment::Alias &&
        segment.code.in(query.slice.text).starts_with("!"))
      text += segment.range.in(query.slice.text);
  const std::string &type = query.question.subject;
  Slice slice = Slice::whole(text + "func.func private @f(" + type + ") -> (" +
                             type + ")");
  auto outcome = ParsedSlice::parse(slice, toolchain);
  const auto *parsed = std::get_if<std::unique_ptr<ParsedSlice>>(&outcome);

  bool isResult = query.question.topic == Question::ResultAttributes;
  auto fits = [&](const KnownAttr &known) {
    if (!parsed || type.empty())
      return !isResult || LlvmAttr::canUseAsRetAttr(known.kind);
    auto function = cast<FunctionOpInterface>((*parsed)->itemOps().back().op);
    return !misplacement(
        {function, isResult, 0, function.getArgumentTypes().front(), {}},
        known);
  };
  SmallVector<KnownAttr> all(knownAttrs());
  for (const VersionChange *row : changesOfOp("llvm.func").rows)
    if (row->meaning == VersionChange::Parameter &&
        query.settings.version().isNewer() &&
        query.settings.version().allows(row->version))
      all.push_back({row->what, LlvmAttr::getAttrKindFromName(row->how), ""});
  Completions found;
  for (const KnownAttr &known : all)
    if (fits(known))
      found.push_back({known.name.str(), Completion::Key, valueOf(known.kind),
                       known.meaning.str()});
  return found;
}

} // namespace llvmlsp
