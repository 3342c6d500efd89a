// These functions are the only code that depends on the wording of MLIR's,
// LLVM's and ptxas's messages. Add one only for a fact that no API gives. Each
// wording has a case in UpstreamMessagesTest.cpp, which has the real tool print
// it.
#pragma once

#include "Base/Basics.h"

namespace llvmlsp::upstream {

//===-- MLIR's parser -----------------------------------------------------===//

/// The parser lacks an op, or the op's dialect.
bool isAboutUnknownOp(StringRef message);
/// A known dialect lacks a type or an attribute of that name.
bool isAboutUnknownMnemonic(StringRef message);
bool isAboutUndefinedAlias(StringRef message);
/// A value or a block is missing, or a value is used with another type.
bool isAboutLocalName(StringRef message);
bool isAboutRedefinition(StringRef message);
/// These errors show far from the mistake, or between ops.
bool isAboutStructure(StringRef message);
/// A named struct has another body already.
bool isAboutNamedStruct(StringRef message);
/// A type or an attribute is refused where one of another kind is wanted.
bool mayBeAboutKindOfType(StringRef message);

//===-- The rest of MLIR --------------------------------------------------===//

/// The op's dialect translates some of its ops to LLVM IR, but not this one.
bool isAboutUntranslatableOp(StringRef message);
/// Returns what is wrong with a pass pipeline, from all that its parser prints.
StringRef faultOfPipeline(StringRef printed);
/// Returns what is wrong with a tool's options, from all that LLVM prints.
StringRef faultOfCommandLine(StringRef printed);
/// Bytecode has upstream's dialect for testing, which the reader lacks.
bool isAboutTestDialect(StringRef printed);
/// The parser of a pass pipeline has met a name that no pass has.
bool isAboutUnknownPass(StringRef printed);
/// A pass of a pipeline refuses its options.
bool isAboutPassOptions(StringRef printed);
/// `--split-input-file` gives each chunk a name for its locations. Returns the
/// name of the whole file, and the number of the chunk's first line. Any other
/// name is returned as it is, with 1.
std::pair<StringRef, unsigned> fileOfChunk(StringRef name);
/// The error comes from an op's verifier, and not from the parser.
bool isFromOpVerifier(StringRef message);
/// The note only prints the op that its error is about.
bool isPrintOfOp(StringRef note);

//===-- LLVM's parser and optimiser ---------------------------------------===//

bool isAboutUndefinedName(StringRef message);
/// Drops the lines and columns that the inliner appends to a remark.
StringRef withoutCallSite(StringRef remark);
/// Returns why a loop was not vectorised, without advice on C's pragmas.
StringRef reasonAgainstVectorising(StringRef remark);

//===-- LLVM's backends and assemblers ------------------------------------===//

bool isAssemblyPrinter(StringRef passName);
StringRef withoutUnknownLocation(StringRef message);
/// No instruction matches a node, which the message prints with its address.
bool isAboutUnselectableNode(StringRef message);
/// The assembler cannot open a file, as it never can in the sandbox.
bool isAboutMissingInclude(StringRef message);
/// Returns the symbol that an assembler or ptxas lacks the definition of. It is
/// empty for a numbered label that is referred to backwards.
std::optional<StringRef> undefinedSymbolIn(StringRef message);
/// An operand does not suit its constraint.
bool isAboutUnsuitableOperand(StringRef message);
/// An operand is no constant, though its constraint needs one.
bool isAboutVariableOperand(StringRef message);
/// An operand cannot be printed as the asm's template asks.
bool isAboutOperandModifier(StringRef message);

struct NamedConstraint {
  /// The code is empty if the message names none.
  StringRef code;
  bool isOutput = false;
};
NamedConstraint constraintNamedIn(StringRef message);

struct UnknownMnemonic {
  /// The mnemonic is empty unless the assembler quotes it.
  StringRef mnemonic;
  /// The assembler's own suggestions, with punctuation between them.
  StringRef guesses;
};
std::optional<UnknownMnemonic> unknownMnemonicIn(StringRef message);

//===-- ptxas -------------------------------------------------------------===//

struct PtxasComplaint {
  size_t line = 0;
  StringRef message;
};
/// Returns the errors that name a line, and no warnings.
SmallVector<PtxasComplaint> ptxasErrorsIn(StringRef printed);
/// Returns the newest version of PTX that ptxas knows, if it refuses a newer.
StringRef newestPtxVersionIn(StringRef printed);
/// ptxas stops at a syntax error, before it reports unknown symbols.
bool isAboutPtxSyntax(StringRef message);
/// Returns the first error, if that names no line.
StringRef ptxasFatalErrorIn(StringRef printed);
bool isAboutUnlinkedPtxFunction(StringRef printed);

struct PtxasUsage {
  std::optional<uint64_t> registers, stackBytes, spilledBytes, sharedBytes;
};
/// Reads what `ptxas -v` prints about one function.
PtxasUsage ptxasUsageOf(StringRef function, StringRef printed);

} // namespace llvmlsp::upstream
