#include "Asm/Constraints.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {
namespace {

using Info = llvm::InlineAsm::ConstraintInfo;
using Infos = llvm::InlineAsm::ConstraintInfoVector;

constexpr StringRef kModifiers = "=+~!*&%";

/// LLVM's parser reads past the end of a `^xy` or `@3xyz` that is cut short.
bool hasCutCode(StringRef text) {
  while (!text.empty()) {
    size_t size = 1;
    if (text.front() == '{')
      size = std::min(text.find('}'), text.size() - 1) + 1;
    else if (text.front() == '^')
      size = 3;
    else if (text.front() == '@' && text.size() > 1 && text[1] > '0' &&
             text[1] <= '9')
      size = 2 + (text[1] - '0');
    else if (text.front() == '@')
      return true;
    if (size > text.size())
      return true;
    text = text.drop_front(size);
  }
  return false;
}

std::string withoutChars(StringRef text, StringRef unwanted) {
  std::string rest = text.str();
  std::erase_if(rest, [&](char c) { return unwanted.contains(c); });
  return rest;
}

/// LLVM takes a blank for a code, which is harmless beside `r`. But modifiers
/// are modifiers only before the first code, and a tie must be the first.
bool hasHarmfulBlank(StringRef text) {
  StringRef outside = text.split('{').first;
  size_t blank = outside.find_first_of(" \t\r\n");
  return blank != StringRef::npos &&
         (outside.find_first_of(kModifiers, blank) != StringRef::npos ||
          outside.starts_with("~") ||
          (blank == 0 && llvm::isDigit(text.trim().front())));
}

void markFaulty(Constraint &constraint, const Twine &fault,
                std::optional<std::string> correction = std::nullopt) {
  if (!constraint.fault.empty())
    return;
  constraint.fault = fault.str();
  constraint.correction = std::move(correction);
}

void explainRefusal(Constraint &constraint, StringRef text,
                    const Infos &earlier) {
  StringRef codes = text.ltrim(kModifiers);
  unsigned tie = 0;
  if (codes.empty())
    markFaulty(constraint,
               "'" + text + "' has modifiers but no code, such as 'r'");
  else if (text.starts_with("~") && !text.starts_with("~{"))
    markFaulty(constraint, "a clobber needs braces around its name",
               ("~{" + codes.trim("{}") + "}").str());
  else if (codes.contains('{') && !codes.rsplit('{').second.contains('}'))
    markFaulty(constraint, "this register name has no closing '}'",
               (text + "}").str());
  else if (!text.starts_with("=") && text.contains('&'))
    markFaulty(
        constraint,
        "only an output can be an early clobber: write '=&' or drop the '&'");
  else if (codes.consumeInteger(10, tie))
    markFaulty(constraint,
               "LLVM cannot parse the constraint '" + text +
                   "'; the order is '=', '*', '&' or '%', then the codes");
  else if (constraint.kind != Constraint::Input)
    markFaulty(constraint, "only an input can be tied to an output");
  else if (tie >= earlier.size() ||
           earlier[tie].Type != llvm::InlineAsm::isOutput)
    markFaulty(constraint,
               llvm::formatv("this input is tied to ${0}, which is not an "
                             "earlier output",
                             tie));
  else
    markFaulty(constraint,
               llvm::formatv("output ${0} cannot be tied to this input: it has "
                             "one already, or fewer alternatives",
                             tie));
}

bool isMemory(StringRef code) {
  return code == "m" || code == "o" || code == "V";
}

/// Checks for faults that LLVM's parser lets through, to fail later or to mean
/// another thing.
void checkMeaning(Constraint &constraint, StringRef text) {
  if (text.split('{').first.contains('+')) {
    markFaulty(constraint,
               "LLVM has no read-write constraint, and takes '" + text +
                   "' for " +
                   (text.starts_with("=") ? "an output" : "an input") +
                   " only; write " +
                   (llvm::any_of(constraint.codes, isMemory)
                        ? "'=*m' and '*m', and pass the pointer to both"
                        : "an output and an input tied to it, as in '=r,0'"));
    constraint.kind = Constraint::Output;
  } else if (text == "memory" || text == "cc") {
    markFaulty(constraint,
               "LLVM takes '" + text + "' for an input; the clobber is '~{" +
                   text + "}'",
               ("~{" + text + "}").str());
    constraint.kind = Constraint::Clobber;
  } else if (constraint.kind == Constraint::Label) {
    markFaulty(
        constraint,
        "a label constraint needs 'callbr', which this op never becomes");
  }
}

/// LLVM prefers memory to a register, unless an input is tied to the output.
/// Among alternatives it chooses by the operands, so the backend must say.
void checkOutputInMemory(Constraint &constraint, StringRef text, bool isTied) {
  if (!constraint.givesResult() ||
      !(isTied || text.contains('|')
            ? llvm::all_of(constraint.codes, isMemory)
            : llvm::any_of(constraint.codes, isMemory)))
    return;
  markFaulty(constraint,
             "an output in memory must be indirect, or LLVM's backend crashes: "
             "write '=*" +
                 text.drop_front() + "' and pass a pointer to the place",
             text == "=rm" || text == "=mr" ? std::optional<std::string>("=r")
                                            : std::nullopt);
}

Constraint parseOne(StringRef written, Infos &earlier) {
  Constraint constraint;
  std::string text = written.trim().str();
  if (text.empty()) {
    markFaulty(constraint, "this constraint is empty, which LLVM refuses");
    earlier.emplace_back();
    return constraint;
  }
  if (hasHarmfulBlank(written)) {
    text = withoutChars(text, " \t\r\n");
    markFaulty(
        constraint,
        "LLVM takes the blank for a constraint code, so this does not mean '" +
            text + "'",
        text);
  }

  Info info;
  if (StringRef(text).starts_with("=@cc"))
    markFaulty(constraint, "LLVM takes a condition flag only in braces",
               "={" + text.substr(1) + "}");
  else if (hasCutCode(text))
    markFaulty(constraint,
               "a code of several letters is cut short: write '^' and two "
               "letters, or '@', their number and the letters");
  bool isRefused = !hasCutCode(text) && info.Parse(text, earlier);

  constraint.kind = info.Type == llvm::InlineAsm::isOutput ? Constraint::Output
                    : info.Type == llvm::InlineAsm::isClobber
                        ? Constraint::Clobber
                    : info.Type == llvm::InlineAsm::isLabel ? Constraint::Label
                                                            : Constraint::Input;
  constraint.isIndirect = info.isIndirect;
  constraint.isEarlyClobber = info.isEarlyClobber;
  constraint.isCommutative = info.isCommutative;
  constraint.codes = info.Codes;
  for (const llvm::InlineAsm::SubConstraintInfo &alternative :
       info.multipleAlternatives)
    llvm::append_range(constraint.codes, alternative.Codes);

  if (isRefused)
    explainRefusal(constraint, text, earlier);
  else
    checkMeaning(constraint, text);
  // A tie to a faulty output is not a second fault.
  if (constraint.kind == Constraint::Output || text.starts_with('='))
    info.Type = llvm::InlineAsm::isOutput;
  earlier.push_back(std::move(info));
  return constraint;
}

/// Returns the clobber at the start of `text` if its braces hold a list, as in
/// `~{rax, rbx}`, which LLVM cuts at the commas.
std::optional<Constraint> parseClobberList(StringRef text) {
  size_t close = text.find('}');
  StringRef inside = text.take_front(close).ltrim();
  if (close == StringRef::npos || !inside.consume_front("~{") ||
      !inside.contains(',') || inside.find_first_of("~{") != StringRef::npos ||
      !text.substr(close + 1).split(',').first.trim().empty())
    return std::nullopt;
  SmallVector<std::string> clobbers;
  for (StringRef name : llvm::split(inside, ','))
    if (!name.trim().empty())
      clobbers.push_back(("~{" + name.trim() + "}").str());
  Constraint list = {
      Range::sized(0, std::min(text.find(',', close), text.size())),
      Constraint::Clobber};
  markFaulty(list,
             "a clobber has one name, and LLVM cuts this one at its comma",
             llvm::join(clobbers, ","));
  return list;
}

void checkOrder(std::vector<Constraint> &constraints) {
  constexpr std::array kNames = {"an output", "an input", "a clobber"};
  Constraint::Kind reached = Constraint::Output;
  for (Constraint &constraint : constraints) {
    if (!constraint.fault.empty())
      continue;
    if (constraint.kind < reached)
      return markFaulty(
          constraint,
          llvm::formatv("{0} after {1}: LLVM needs the outputs first, then "
                        "the inputs, then the clobbers",
                        kNames[constraint.kind], kNames[reached]));
    reached = constraint.kind;
  }
}

} // namespace

std::vector<Constraint> parseConstraints(StringRef text) {
  std::vector<Constraint> constraints;
  Infos infos;
  for (const WrittenConstraint &written : splitConstraints(text)) {
    if (!constraints.empty() && constraints.back().range.touches(written.range))
      continue;
    if (std::optional<Constraint> list =
            parseClobberList(text.substr(written.range.begin))) {
      list->range = list->range.shifted(written.range.begin);
      constraints.push_back(std::move(*list));
      infos.emplace_back();
      continue;
    }
    constraints.push_back(parseOne(written.range.in(text), infos));
    constraints.back().range = written.range;
  }
  for (auto [constraint, info] : llvm::zip(constraints, infos))
    checkOutputInMemory(constraint, constraint.range.in(text).trim(),
                        info.hasMatchingInput());
  checkOrder(constraints);
  return constraints;
}

} // namespace llvmlsp
