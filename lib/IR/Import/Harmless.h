// Which losses cannot change what a program does: those of promises, without
// which LLVM only optimises less, and of hints. What is not known here counts
// as harmful.
#pragma once

#include "Base/Basics.h"

namespace llvm {
class Attribute;
class Value;
} // namespace llvm

namespace llvmlsp {

bool isHarmlessToDrop(llvm::Attribute attribute);
/// `keyword` is without its parentheses.
bool isHarmlessKeyword(StringRef keyword);
/// `holder` is an instruction or a global, or null for named metadata.
bool isHarmlessMetadata(StringRef kind, const llvm::Value *holder);

} // namespace llvmlsp
