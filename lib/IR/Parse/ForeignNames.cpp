#include "Parse/ForeignNames.h"

#include "Base/Spelling.h"

#include "mlir/IR/ExtensibleDialect.h"

namespace llvmlsp {

/// Projects name dialects after upstream's, with a letter more, fewer or other
/// at one end: CIRCT has `emit`, and TPP has `linalgx`. Only the LLVM dialect
/// is taken to have no such neighbours.
static bool isSlipFor(StringRef written, StringRef dialect) {
  // Short names are near to each other by chance.
  constexpr size_t kShortestDialect = 4;
  if (dialect.size() < kShortestDialect || stepsBetween(written, dialect) > 1)
    return false;
  return dialect == "llvm" || written.equals_insensitive(dialect) ||
         std::ranges::is_permutation(written, dialect) ||
         (written.front() == dialect.front() &&
          written.back() == dialect.back());
}

std::optional<StringRef> misspeltDialect(StringRef written,
                                         mlir::MLIRContext &context,
                                         function_ref<bool(StringRef)> fits) {
  auto dialects = nearestNames(
      written, context.getAvailableDialects(), [&](StringRef dialect) {
        return isSlipFor(written, dialect) &&
               context.getOrLoadDialect(dialect) && fits(dialect);
      });
  return dialects.empty() ? std::nullopt : std::optional(dialects.front());
}

/// `transform` has a mechanism of its own, for extensions, which no interface
/// shows.
static bool isInExtensibleDialect(StringRef name, mlir::MLIRContext &context) {
  auto [prefix, rest] = name.split('.');
  mlir::Dialect *dialect =
      rest.empty() ? nullptr : context.getOrLoadDialect(prefix);
  return dialect &&
         (prefix == "transform" || llvm::isa<mlir::ExtensibleDialect>(dialect));
}

bool isExtensionOp(StringRef name, mlir::MLIRContext &context) {
  return isInExtensibleDialect(name, context) &&
         !context.isOperationRegistered(name) &&
         llvm::none_of(context.getRegisteredOperations(), [&](auto op) {
           StringRef known = op.getStringRef();
           return known.size() + 1 >= name.size() &&
                  known.size() <= name.size() + 1 &&
                  op.getDialectNamespace() == name.split('.').first &&
                  stepsBetween(name, known) <= 1;
         });
}

bool isRegistered(Token::Kind kind, StringRef name,
                  mlir::MLIRContext &context) {
  return kind == Token::Type
             ? mlir::AbstractType::lookup(name, &context).has_value()
             : mlir::AbstractAttribute::lookup(name, &context).has_value();
}

/// MLIR cannot list a dialect's types and attributes, so each name that is at
/// most one edit away is looked up.
static bool isNearlyRegistered(Token::Kind kind, StringRef name,
                               mlir::MLIRContext &context) {
  auto has = [&](const Twine &each) {
    return isRegistered(kind, each.str(), context);
  };
  for (size_t at = name.find('.') + 1; at <= name.size(); ++at) {
    StringRef before = name.take_front(at), after = name.substr(at);
    if (has(before + after.substr(1)) ||
        has(before + after.substr(1, 1) + after.take_front() + after.substr(2)))
      return true;
    for (char letter : StringRef("abcdefghijklmnopqrstuvwxyz_"))
      if (has(before + Twine(letter) + after) ||
          has(before + Twine(letter) + after.substr(1)))
        return true;
  }
  return false;
}

bool isExtensionName(const Token &name, mlir::MLIRContext &context) {
  StringRef qualified = name.text.drop_front();
  return isInExtensibleDialect(qualified, context) &&
         !isRegistered(name.kind, qualified, context) &&
         !isNearlyRegistered(name.kind, qualified, context);
}

} // namespace llvmlsp
