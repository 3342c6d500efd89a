// These functions tell a project's own names from typos of upstream's.
#pragma once

#include "Syntax/Lexer.h"

#include "mlir/IR/MLIRContext.h"

namespace llvmlsp {

/// Returns the known dialect that `written` is a typo of, among those that
/// `fit`. Any other unknown dialect is taken to be the user's own.
std::optional<StringRef> misspeltDialect(StringRef written,
                                         mlir::MLIRContext &context,
                                         function_ref<bool(StringRef)> fits);

/// Whether a project may have added the op to a known dialect that takes
/// extensions. This is false for a name that is one edit away from a registered
/// op's.
bool isExtensionOp(StringRef name, mlir::MLIRContext &context);

/// Like `isExtensionOp`, but for a type or an attribute, such as
/// `!transform.shop_item`.
bool isExtensionName(const Token &name, mlir::MLIRContext &context);

/// Whether `name`, without its `!` or `#`, is registered as a type or as an
/// attribute, whichever `kind` says. Its dialect must be loaded.
bool isRegistered(Token::Kind kind, StringRef name, mlir::MLIRContext &context);

} // namespace llvmlsp
