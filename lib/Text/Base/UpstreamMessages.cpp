#include "Base/UpstreamMessages.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp::upstream {

static bool containsAny(StringRef message,
                        std::initializer_list<StringRef> phrases) {
  return llvm::any_of(
      phrases, [&](StringRef phrase) { return message.contains(phrase); });
}

/// Returns the text between `opening`, which ends in a quote, and the next one.
static StringRef quotedAfter(StringRef message, StringRef opening) {
  return message.split(opening).second.split('\'').first;
}

//===-- MLIR's parser -----------------------------------------------------===//

bool isAboutUnknownOp(StringRef message) {
  return containsAny(message, {"' not found for custom op", "' is unknown"});
}

bool isAboutUnknownMnemonic(StringRef message) {
  return containsAny(message, {"unknown type mnemonic", "` in dialect `"});
}

bool isAboutUndefinedAlias(StringRef message) {
  return message.starts_with("undefined symbol alias");
}

bool isAboutLocalName(StringRef message) {
  return containsAny(message, {"SSA value", "use of value", "undefined block",
                               "result number"});
}

bool isAboutRedefinition(StringRef message) {
  return message.starts_with("redefinition of") ||
         message.contains("is already in use");
}

bool isAboutStructure(StringRef message) {
  return containsAny(message,
                     {"unbalanced", "expected '{'", "expected operation name"});
}

bool isAboutNamedStruct(StringRef message) {
  return containsAny(
      message, {"identified type already used", "redeclaring defined struct"});
}

bool mayBeAboutKindOfType(StringRef message) {
  // A message that prints a dialect's type or attribute has its `!` or `#`.
  return !isAboutLocalName(message) &&
         containsAny(message, {"invalid kind of", "element type",
                               "memory space", "!", "#"});
}

//===-- The rest of MLIR --------------------------------------------------===//

bool isAboutUntranslatableOp(StringRef message) {
  return message.starts_with("LLVM Translation failed for operation") ||
         message.starts_with("unsupported GPU operation");
}

StringRef faultOfPipeline(StringRef printed) {
  // A pass that refuses its options may print nothing, or no place.
  auto [before, fault] = printed.trim().split('\n').first.rsplit("error: ");
  if (!fault.empty())
    return fault;
  return before.empty() ? "MLIR gave no reason" : before;
}

StringRef faultOfCommandLine(StringRef printed) {
  StringRef first = printed.trim().split('\n').first;
  return (first.contains(": ") ? first.split(": ").second : first)
      .split(".  Try: ")
      .first;
}

bool isAboutTestDialect(StringRef printed) {
  return printed.contains("dialect 'test' is unknown");
}

bool isAboutUnknownPass(StringRef printed) {
  return printed.contains("does not refer to a registered pass");
}

bool isAboutPassOptions(StringRef printed) {
  return printed.contains("failed to add `") &&
         printed.contains("` with options `");
}

std::pair<StringRef, unsigned> fileOfChunk(StringRef name) {
  StringRef rest = name;
  unsigned line = 0;
  if (rest.consume_front("within split at ") && rest.consume_back(" offset ") &&
      llvm::to_integer(rest.rsplit(':').second, line, 10))
    return {rest.rsplit(':').first, line};
  return {name, 1};
}

bool isFromOpVerifier(StringRef message) { return message.contains("' op "); }

bool isPrintOfOp(StringRef note) { return note.starts_with("see current op"); }

//===-- LLVM's parser and optimiser ---------------------------------------===//

bool isAboutUndefinedName(StringRef message) {
  return message.contains("undefined");
}

StringRef withoutCallSite(StringRef remark) {
  return remark.split(" at callsite ").first.trim();
}

StringRef reasonAgainstVectorising(StringRef remark) {
  remark.consume_front("loop not vectorized: ");
  return remark.split(". Use #pragma").first.split('\n').first;
}

//===-- LLVM's backends and assemblers ------------------------------------===//

bool isAssemblyPrinter(StringRef passName) {
  return passName.ends_with("Assembly Printer");
}

StringRef withoutUnknownLocation(StringRef message) {
  message.consume_front("<unknown>:0:0: ");
  return message;
}

bool isAboutUnselectableNode(StringRef message) {
  return message.starts_with("Cannot select: ") &&
         !message.contains("intrinsic");
}

bool isAboutMissingInclude(StringRef message) {
  return containsAny(
      message, {"Could not find include file", "Could not find incbin file"});
}

std::optional<StringRef> undefinedSymbolIn(StringRef message) {
  if (message.consume_front("Undefined temporary symbol "))
    return message;
  if (message == "directional label undefined")
    return "";
  if (message.consume_front("Unknown symbol '"))
    return message.split('\'').first;
  return std::nullopt;
}

bool isAboutUnsuitableOperand(StringRef message) {
  return message.contains("invalid operand for inline asm constraint");
}

bool isAboutVariableOperand(StringRef message) {
  return message.contains("expects an integer constant");
}

bool isAboutOperandModifier(StringRef message) {
  return message.starts_with("invalid operand in inline asm");
}

NamedConstraint constraintNamedIn(StringRef message) {
  return {quotedAfter(message, "constraint '"), message.contains("output")};
}

std::optional<UnknownMnemonic> unknownMnemonicIn(StringRef message) {
  auto [complaint, guesses] = message.split("did you mean: ");
  if (!complaint.contains("mnemonic") && guesses.empty())
    return std::nullopt;
  return UnknownMnemonic{quotedAfter(complaint, "'"), guesses};
}

//===-- ptxas -------------------------------------------------------------===//

SmallVector<PtxasComplaint> ptxasErrorsIn(StringRef printed) {
  SmallVector<PtxasComplaint> errors;
  // Each reads `ptxas FILE, line N; error : MESSAGE`.
  for (StringRef complaint : llvm::split(printed, '\n')) {
    auto [place, rest] = complaint.split(", line ").second.split("; ");
    if (size_t line = 0; llvm::to_integer(place, line) &&
                         !rest.starts_with("warning") &&
                         !rest.starts_with("info"))
      errors.push_back({line, rest.split(": ").second.trim()});
  }
  return errors;
}

StringRef newestPtxVersionIn(StringRef printed) {
  return quotedAfter(printed, "current version is '");
}

bool isAboutPtxSyntax(StringRef message) {
  return message.starts_with("Parsing error");
}

StringRef ptxasFatalErrorIn(StringRef printed) {
  for (StringRef complaint : llvm::split(printed, '\n'))
    if (complaint.starts_with("ptxas error") ||
        complaint.starts_with("ptxas fatal"))
      return complaint.split(": ").second.trim();
  return "";
}

bool isAboutUnlinkedPtxFunction(StringRef printed) {
  return printed.contains("Unresolved extern");
}

PtxasUsage ptxasUsageOf(StringRef function, StringRef printed) {
  constexpr StringRef kHeading = "Function properties for ";
  StringRef own = printed.split((kHeading + function + "\n").str())
                      .second.split(kHeading)
                      .first;
  auto countOf = [&](StringRef unit) -> std::optional<uint64_t> {
    uint64_t count = 0;
    if (own.contains(unit) &&
        llvm::to_integer(own.split(unit).first.rsplit(' ').second, count))
      return count;
    return std::nullopt;
  };
  return {countOf(" registers"), countOf(" bytes stack frame"),
          countOf(" bytes spill stores"), countOf(" bytes smem")};
}

} // namespace llvmlsp::upstream
