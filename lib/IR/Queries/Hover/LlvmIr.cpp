#include "Base/Limits.h"
#include "Explain/Readable.h"
#include "Parse/Errors.h"
#include "Parse/StandInDialect.h"
#include "Queries/Hover/Sections.h"
#include "Syntax/QuotedString.h"
#include "Translate/Excerpt.h"
#include "Translate/Prepare.h"
#include "Translate/Translation.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

namespace {

/// The values that the name at the cursor stands for: several for `%0:2`.
SmallVector<Value> valuesAt(const ParsedSlice &parsed, const Token &token) {
  auto names = [&](const AsmParserState::SMDefinition &definition) {
    auto isHere = [&](SMRange range) {
      return range.isValid() && parsed.toRange(range).begin == token.offset;
    };
    return isHere(definition.loc) || llvm::any_of(definition.uses, isHere);
  };
  for (const auto &block : parsed.state().getBlockDefs())
    for (auto [index, argument] : llvm::enumerate(block.arguments))
      if (names(argument))
        return {block.block->getArgument(index)};

  for (const auto &op : parsed.state().getOpDefs()) {
    unsigned end = op.op->getNumResults();
    for (const auto &group : llvm::reverse(op.resultGroups)) {
      ResultRange results =
          op.op->getResults().slice(group.startIndex, end - group.startIndex);
      end = group.startIndex;
      if (!names(group.definition))
        continue;
      Token suffix = Lexer(parsed.text(), token.end()).next();
      size_t index = 0;
      if (suffix.is(Token::Attribute) &&
          !suffix.text.drop_front().getAsInteger(10, index) &&
          index < results.size())
        return {results[index]};
      return llvm::to_vector_of<Value>(results);
    }
  }
  return {};
}

/// The translation of the module around the cursor, and the ways to show it.
class Display {
public:
  Display(HoverContext &context, ArrayRef<Operation *> focus)
      : context(context), parsed(context.rules.parsed), out(context.out),
        translation(parsed, enclosingModule(context.op), {Plan::Preview},
                    context.rules.targets, focus),
        lowered(translation.lowered), excerpts(translation.module.get()) {
    if (parsed.slice.isRun && translation.module)
      nameValues();
  }

  bool isOfCopy() const { return lowered.isCopy(); }

  void showValue(Value written) {
    if (explainAbsence(written.getDefiningOp()))
      return;
    const llvm::Value *value = valueOf(written);
    if (value)
      out.codeBlock("llvm", excerpts.ofValue(*value));
    else
      out.paragraph("No one LLVM value stands for it.");
  }

  void showOp(Operation *op) {
    if (explainAbsence(op))
      return;
    if (const llvm::GlobalValue *global = globalOf(op))
      return showGlobal(op, *global);
    if (op == enclosingModule(op))
      return out.codeBlock("llvm", excerpts.ofModuleHeader());

    SmallVector<const llvm::Instruction *> instructions = instructionsOf(op);
    if (!instructions.empty())
      return out.codeBlock("llvm", excerpts.ofInstructions(instructions));
    if (op->getNumResults() == 1)
      if (const llvm::Value *value = valueOf(op->getResult(0))) {
        out.paragraph(op->getNumOperands() == 0
                          ? "No instruction; its users get"
                          : "No instruction; it is folded into");
        return out.codeBlock("llvm", excerpts.ofValue(*value));
      }
    // The ops of an initializer all go into one constant.
    if (const llvm::GlobalValue *global = globalOf(op->getParentOp()))
      if (!isa<llvm::Function>(global)) {
        out.paragraph("No instruction; it is folded into");
        return showGlobal(op->getParentOp(), *global);
      }
    out.paragraph(lowered.isCopy()
                      ? "Lowering folds it away, or into other ops."
                      : "It becomes no instruction.");
  }

private:
  /// A run cannot tell the numbers that its values have in the whole function.
  void nameValues() {
    auto name = [&](Value value, StringRef written) {
      if (Value own = lowered.counterpartOf(value))
        if (llvm::Value *translated = translation.sourceMap.valueOf(own);
            isa_and_present<llvm::Instruction, llvm::Argument>(translated) &&
            !translated->hasName())
          setWrittenName(*translated, written);
    };
    for (auto [value, written] : parsed.outsideValues)
      name(value, written);
    for (const auto &block : parsed.state().getBlockDefs())
      for (auto [index, argument] : llvm::enumerate(block.arguments))
        if (argument.loc.isValid())
          name(block.block->getArgument(index),
               parsed.toRange(argument.loc).in(parsed.text()));
    for (const auto &op : parsed.state().getOpDefs())
      if (parsed.isWritten(op.op))
        for (const auto &group : op.resultGroups)
          name(op.op->getResult(group.startIndex),
               parsed.toRange(group.definition.loc).in(parsed.text()));
  }

  void showGlobal(Operation *op, const llvm::GlobalValue &global) {
    // What stands for another item's body here is only a stub.
    Range name = parsed.nameRange(op);
    bool isStub =
        !parsed.isWritten(op) || parsed.slice.segmentAt(name.begin).isElided;
    out.codeBlock("llvm", isStub ? excerpts.ofSignature(global)
                                 : excerpts.ofGlobal(global));
  }

  /// Says why `op` has no IR to show, if that is so.
  bool explainAbsence(Operation *op) {
    auto isOrigin = [&](Operation *other) {
      return lowered.originOf(other) == op;
    };
    ArrayRef<Operation *> obstacles = translation.obstacles;
    const auto *obstacle = llvm::find_if(obstacles, [&](Operation *other) {
      return itemOf(lowered.originOf(other)) == itemOf(op ? op : context.op);
    });
    if (!lowered.failure.empty())
      out.paragraph("No LLVM IR: " + Markdown::escaped(lowered.failure));
    else if (obstacle != obstacles.end() &&
             (!op || llvm::none_of(translation.loose, isOrigin)))
      out.paragraph("No LLVM IR: " +
                    Markdown::code(parsed.nameOf(
                        isStandIn(op) && parsed.isWritten(op) ? op
                        : isStandIn(*obstacle) ? lowered.originOf(*obstacle)
                                               : *obstacle)) +
                    " has no translation.");
    else if (!translation.module)
      out.paragraph("No LLVM IR: " +
                    Markdown::escaped(translation.errors.empty()
                                          ? "the translator refuses it"
                                          : translation.errors.front().str()));
    else if (op && context.rules.repaired.contains(op))
      out.paragraph("No LLVM IR until the error here is fixed.");
    else if (op && llvm::any_of(translation.unexpanded, isOrigin))
      out.paragraph(
          llvm::formatv("A constant of over {0:N} elements is not expanded.",
                        limits::kExpandedElements));
    else
      return false;
    return true;
  }

  size_t itemOf(Operation *op) const {
    return parsed.slice.segmentIndexAt(parsed.nameRange(op).begin);
  }

  const llvm::Value *valueOf(Value written) const {
    Value value = lowered.counterpartOf(written);
    return value ? translation.sourceMap.valueOf(value) : nullptr;
  }

  const llvm::GlobalValue *globalOf(Operation *written) const {
    for (Operation &op : lowered.module()->getRegion(0).getOps())
      if (lowered.originOf(&op) == written)
        if (const llvm::GlobalValue *global = translation.globalOf(&op))
          return global;
    return nullptr;
  }

  SmallVector<const llvm::Instruction *>
  instructionsOf(Operation *written) const {
    SmallVector<const llvm::Instruction *> found;
    for (const llvm::Function &function : *translation.module)
      for (const llvm::Instruction &instruction : llvm::instructions(function))
        if (Operation *op = translation.sourceMap.opOf(instruction))
          if (lowered.originOf(op) == written)
            found.push_back(&instruction);
    return found;
  }

  HoverContext &context;
  ParsedSlice &parsed;
  Markdown &out;
  Translation translation;
  const Lowered &lowered;
  Excerpts excerpts;
};

} // namespace

void showLlvmIr(HoverContext &context) {
  const ParsedSlice &parsed = context.rules.parsed;
  const Token &token = context.token;
  SmallVector<Value> values;
  if (token.is(Token::Value))
    values = valuesAt(parsed, token);
  if (!values.empty()) {
    std::string types;
    llvm::raw_string_ostream stream(types);
    llvm::interleaveComma(ValueRange(values).getTypes(), stream);
    context.out.codeBlock("mlir", token.text.str() + " : " + shortened(types));
  }
  if (!context.isVerified) {
    context.out.paragraph(
        "No LLVM IR until MLIR's verifier accepts this item.");
    return;
  }

  if (context.crashesTranslator) {
    context.out.paragraph("No LLVM IR: the translator crashes on this item.");
    return;
  }

  Operation *op = context.op;
  if (token.is(Token::Symbol))
    if (Operation *symbol = SymbolTable::lookupNearestSymbolFrom(
            op, StringAttr::get(parsed.context(), unquotedName(token.text))))
      op = symbol;

  SmallVector<Operation *> focus = {op};
  if (!values.empty() && values.front().getDefiningOp())
    focus = {values.front().getDefiningOp()};
  Display display(context, focus);
  for (Value value : values)
    display.showValue(value);
  if (values.empty())
    display.showOp(op);
  if (display.isOfCopy())
    context.out.paragraph(
        "*From a copy that was lowered to the LLVM dialect.*");
}

} // namespace llvmlsp
