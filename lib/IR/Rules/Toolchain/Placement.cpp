#include "Parse/Errors.h"
#include "Rules/Toolchain/Toolchain.h"
#include "Syntax/QuotedString.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace llvmlsp {

using namespace mlir;

static bool takesAddressOfNoGlobal(Operation *op) {
  FlatSymbolRefAttr name;
  if (auto address = dyn_cast<LLVM::AddressOfOp>(op))
    name = address.getGlobalNameAttr();
  else if (auto equivalent = dyn_cast<LLVM::DSOLocalEquivalentOp>(op))
    name = equivalent.getFunctionNameAttr();
  if (!name)
    return false;
  Operation *symbol = SymbolTable::lookupNearestSymbolFrom(op, name);
  return !isa_and_present<LLVM::LLVMFuncOp, LLVM::AliasOp>(symbol) &&
         !(isa<LLVM::AddressOfOp>(op) &&
           isa_and_present<LLVM::GlobalOp, LLVM::IFuncOp>(symbol));
}

/// Returns the range of the op's symbol or string that the message names, as in
/// `'@gone' does not reference a symbol`, or else that of the op's name.
static Range narrowestRange(const ParsedSlice &parsed, Operation *op,
                            StringRef message) {
  if (isa<SymbolOpInterface>(op))
    return parsed.nameRange(op);
  for (const Token &token : parsed.syntaxOf(op).rest().tokens()) {
    if (!token.is(Token::Symbol) && !token.is(Token::String))
      continue;
    std::string name = unquotedName(token.text);
    if (message.contains("'" + name + "'") ||
        message.contains("'@" + name + "'") ||
        message.contains('"' + name + '"') ||
        (token.is(Token::Symbol) && takesAddressOfNoGlobal(op)))
      if (name != op->getName().getStringRef())
        return token.range();
  }
  return parsed.nameRange(op);
}

/// Without a tag, returns the op with that location which shares most parents
/// with `near`.
static Operation *opWithLocation(Location location, Operation *near) {
  Operation *found = taggedOp(location);
  for (; near && !found; near = near->getParentOp())
    near->walk<WalkOrder::PreOrder>([&](Operation *op) {
      found = op->getLoc() == location ? op : nullptr;
      return found ? WalkResult::interrupt() : WalkResult::advance();
    });
  return found;
}

void failWith(SliceContext &context, Code code, mlir::Diagnostic &error,
              Operation *op) {
  const ParsedSlice &parsed = context.parsed;
  if (Operation *tagged = taggedOp(error.getLocation()))
    op = tagged;
  std::string message = error.str();
  Finding &finding = context.reporter.fail(
      code, op ? narrowestRange(parsed, op, message) : Range{}, message);
  for (mlir::Diagnostic &note : error.getNotes()) {
    Operation *noted = opWithLocation(note.getLocation(), op);
    finding.note(noted ? parsed.nameRange(noted) : finding.range, note.str());
  }
}

} // namespace llvmlsp
