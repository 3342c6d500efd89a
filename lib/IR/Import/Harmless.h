// These functions say which losses cannot change what a program does: the loss
// of a hint, or of a promise without which LLVM only optimises less. What is
// not known here counts as harmful.
#pragma once

#include "Base/Basics.h"

namespace llvm {
class Attribute;
class Value;
} // namespace llvm

namespace llvmlsp {

bool isHarmlessToDrop(llvm::Attribute attribute);
/// `keyword` does not include its parentheses.
bool isHarmlessKeyword(StringRef keyword);
/// `holder` is an instruction or a global, or null for named metadata.
bool isHarmlessMetadata(StringRef kind, const llvm::Value *holder);

} // namespace llvmlsp
