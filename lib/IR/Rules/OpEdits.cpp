#include "Rules/OpEdits.h"

#include "Parse/Errors.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

std::string FreshNames::take(StringRef stem) {
  StringRef text = source.fullRange(function).in(source.text());
  for (unsigned number = 1;; ++number) {
    std::string name =
        ("%" + stem + (number == 1 ? Twine() : Twine(number))).str();
    if (!text.contains(name) && taken.insert(name).second)
      return name;
  }
}

/// Returns the line break and the blanks before the op, or a space if other
/// code is on its line.
static StringRef separatorBefore(const Source &source, Operation *op) {
  StringRef before = source.text().take_front(source.fullRange(op).begin);
  StringRef rest = before.rtrim(" \t");
  if (!rest.consume_back("\r\n") && !rest.consume_back("\n") &&
      !rest.consume_back("\r"))
    return " ";
  return before.drop_front(rest.size());
}

TextEdit insertBefore(const Source &source, Operation *op, const Twine &line) {
  return TextEdit::insert(source.fullRange(op).begin,
                          line + separatorBefore(source, op));
}

/// Returns the rest of the op's line, if that has at most a comment.
static std::optional<StringRef> restOfLine(const Source &source,
                                           Operation *op) {
  StringRef rest =
      source.text().substr(source.fullRange(op).end).take_until([](char c) {
        return c == '\n' || c == '\r';
      });
  return rest.trim().empty() || rest.ltrim().starts_with("//")
             ? std::optional(rest)
             : std::nullopt;
}

TextEdit insertAfter(const Source &source, Operation *op, const Twine &line) {
  StringRef separator = separatorBefore(source, op);
  size_t comment =
      separator == " " ? 0 : restOfLine(source, op).value_or("").size();
  return TextEdit::insert(source.fullRange(op).end + comment, separator + line);
}

TextEdit removeOp(const Source &source, Operation *op) {
  Range range = source.fullRange(op);
  if (std::optional<StringRef> rest = restOfLine(source, op);
      rest && rest->trim().empty())
    range.begin -= separatorBefore(source, op).size();
  return TextEdit::remove(range);
}

std::vector<TextEdit> moveBefore(const Source &source, Operation *op,
                                 Operation *place, const Twine &text) {
  StringRef comment = restOfLine(source, op).value_or("");
  if (comment.trim().empty() || separatorBefore(source, op) == " " ||
      separatorBefore(source, place) == " ")
    return {insertBefore(source, place, text), removeOp(source, op)};
  Range line = source.fullRange(op);
  line.begin -= separatorBefore(source, op).size();
  line.end += comment.size();
  return {insertBefore(source, place, text + comment), TextEdit::remove(line)};
}

std::vector<TextEdit> convertArgument(const Source &source, OpOperand &argument,
                                      StringRef conversion, Type type,
                                      FreshNames &names) {
  Operation *call = argument.getOwner();
  OpSyntax syntax = source.syntaxOf(call);
  SmallVector<Syntax, 4> operands = syntax.operands(),
                         types = syntax.operandTypes();
  unsigned index = argument.getOperandNumber();
  if (index >= operands.size() || index >= types.size())
    return {};
  std::string name = names.take("converted");
  return {
      insertBefore(source, call,
                   llvm::formatv("{0} = {1} {2} : {3} to {4}", name, conversion,
                                 operands[index].range().in(source.text()),
                                 argument.get().getType(), type)),
      {operands[index].range(), name},
      {types[index].before("{").range(), printed(type)}};
}

} // namespace llvmlsp
