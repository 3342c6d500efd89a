// Tells the names that belong to a project from slips for upstream's.
#pragma once

#include "Syntax/Lexer.h"

#include "mlir/IR/MLIRContext.h"

namespace llvmlsp {

/// Returns the known dialect that `written` is a slip for, among those that
/// `fit`. Any other unknown dialect is taken to be the user's own.
std::optional<StringRef> misspeltDialect(StringRef written,
                                         mlir::MLIRContext &context,
                                         function_ref<bool(StringRef)> fits);

/// Whether a project may have added the op to a known dialect that takes
/// extensions. A name that is one slip away from a registered op's is not.
bool isExtensionOp(StringRef name, mlir::MLIRContext &context);

/// The same for a type or an attribute, such as `!transform.shop_item`.
bool isExtensionName(const Token &name, mlir::MLIRContext &context);

/// Whether `name`, without its `!` or `#`, is registered as a type or as an
/// attribute, whichever `kind` says. Its dialect must be loaded.
bool isRegistered(Token::Kind kind, StringRef name, mlir::MLIRContext &context);

} // namespace llvmlsp
