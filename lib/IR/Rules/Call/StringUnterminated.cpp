#include "Rules/Call/Rules.h"
#include "Rules/Memory/Accesses.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

std::optional<StringRef> constantTextAt(MemoryModel &memory, Value pointer) {
  Places::List places = memory.places.of(pointer);
  return places.size() == 1 ? textAt(places.front()) : std::nullopt;
}

/// Each `N x i8` that the global and its initialiser spell grows too. Returns
/// no edits if one is behind an alias.
static std::vector<TextEdit> terminate(const Source &source, Operation *global,
                                       Syntax literal, size_t size) {
  std::vector<TextEdit> edits = {
      TextEdit::insert(literal.range().end - 1, "\\00")};
  std::vector<Token> tokens = tokenize(source.text(), source.fullRange(global));
  for (auto [before, token] : llvm::zip(tokens, llvm::drop_begin(tokens))) {
    if (token.is(Token::Type) && token.isAliasName())
      return {};
    if (before.is('<') &&
        token.text.take_while(llvm::isDigit) == std::to_string(size))
      edits.push_back({Range::sized(token.offset, std::to_string(size).size()),
                       std::to_string(size + 1)});
  }
  return edits;
}

static void checkVariadicString(BodyCheck &check, OpOperand &argument) {
  // Passing a slot that is out of scope has been reported already.
  auto isOutOfScope = [&](const Place &place) {
    return check.memory.lifetimes.stateAt(*place.object, argument.getOwner())
               .life == Pointee::OutOfScope;
  };
  if (!check.memory.places.ifAll({argument.get()}, isOutOfScope))
    checkAccess(check, check.memory.library.readOfString(argument));
}

void checkTerminated(BodyCheck &check, OpOperand &argument) {
  const Source &source = check.source;
  // No prototype says that a variadic argument is read.
  if (std::optional<Call> call = check.memory.callAt(argument.getOwner());
      call->indexOf(argument) >= call->callee.getNumArguments())
    checkVariadicString(check, argument);
  for (const Place &place : check.memory.places.of(argument.get())) {
    std::optional<StringRef> text = textAt(place);
    if (!text || text->contains('\0'))
      continue;
    Operation *holder = holderOfText(*place.object);
    OpSyntax syntax = source.syntaxOf(holder);
    Syntax literal =
        syntax.isGeneric() ? syntax.attribute("value").value() : Syntax();
    if (!syntax.isGeneric())
      literal =
          (syntax.symbol() ? syntax.rest().after(syntax.symbol().front().text)
                           : syntax.rest())
              .group('(')
              .element(0);
    literal = source.resolved(literal);
    Finding &finding = check.context.report(
        Code::StringUnterminated, literal.rangeOr(source.nameRange(holder)),
        llvm::formatv(
            "{0} is read as a C string, but MLIR adds no NUL to it, so the "
            "reader runs on into what follows; end it with \\00",
            check.nameOf(*place.object)));
    finding.op = source.nameRange(holder);
    finding.note(
        source.operandRange(argument.getOwner(), argument.getOperandNumber()),
        "it is read as a string here");
    if (literal.size() == 1 && literal.front().is(Token::String))
      if (std::vector<TextEdit> edits =
              terminate(source, place.object->definition, literal,
                        text->size() + *place.offset());
          !edits.empty())
        finding.offer("Add \\00", std::move(edits));
  }
}

void checkStrings(BodyCheck &check, const Call &call) {
  LLVM::LLVMFuncOp callee = call.callee;
  MutableArrayRef<OpOperand> arguments = call.arguments;
  // This is CUDA's `printf`.
  if (check.memory.facts.triple.isNVPTX() && callee.getName() == "vprintf" &&
      !arguments.empty())
    return checkTerminated(check, arguments[0]);
  // A function that reads characters, and is told no number of them, stops only
  // at a NUL.
  const CPrototype *prototype = check.memory.facts.library.prototypeOf(callee);
  if (!prototype ||
      (!prototype->isVariadic &&
       llvm::any_of(prototype->parameters, std::mem_fn(&CType::isSize))))
    return;
  for (auto [parameter, argument] : llvm::zip(prototype->parameters, arguments))
    if (parameter.kind == CType::Pointer &&
        parameter.effects == effect::kReads &&
        isPointer(argument.get().getType()))
      checkTerminated(check, argument);
}

} // namespace llvmlsp
