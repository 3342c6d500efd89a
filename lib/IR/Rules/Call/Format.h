// The formats of `printf`, `scanf` and related functions.
#pragma once

#include "Analysis/Call.h"
#include "Target/CLibrary.h"

namespace llvmlsp {

struct FormatFunction {
  /// Which argument is the format.
  unsigned formatIndex = 0;
  bool isScanf = false;
};

/// Returns nothing unless `function` is one of the library's that take a
/// format, followed by `...` or by a `va_list`.
std::optional<FormatFunction> asFormatFunction(mlir::LLVM::LLVMFuncOp function,
                                               const CLibrary &library);

/// What a format takes from the arguments.
struct FormatConversion {
  /// A spelling such as `%-8lld`.
  StringRef spelling;
  CType type;
  /// The conversion reads characters up to a NUL.
  bool needsTerminator = false;
  /// The index of the call's argument that the conversion takes.
  /// `assignArguments` sets it.
  unsigned index = 0;
};

/// Returns nothing if the format has something that we do not know, such as
/// `%1$d`.
std::optional<SmallVector<FormatConversion>>
parseFormat(StringRef format, bool isScanf, const CTypes &types);

/// Gives each conversion its argument, and its type as the call passes that.
/// Returns how many arguments the call should have in all.
size_t assignArguments(llvm::MutableArrayRef<FormatConversion> conversions,
                       Call call, const CTypes &types);

} // namespace llvmlsp
