#include "lib/Legacy/Names.h"

#include "lib/Legacy/QuotedType.h"
#include "lib/Legacy/Types.h"
#include "lib/Source/Limits.h"
#include "lib/Source/QuotedString.h"

namespace llvmlsp::legacy {
namespace {

bool endsInEllipsis(const Tokens &tokens, size_t parenthesis) {
  return tokens.opens(parenthesis, '(') &&
         tokens[tokens.after(parenthesis) - 2].is('.');
}

/// The first token directly inside the `<...>` of a type that `accepts`, or 0.
size_t findInside(const Tokens &type,
                  function_ref<bool(const Token &)> accepts) {
  for (size_t index = 2; index < type.size(); index = type.after(index))
    if (accepts(type[index]))
      return index;
  return 0;
}

Shape takeApart(const Tokens &type) {
  StringRef keyword = type[0].text;
  keyword.consume_front("!llvm.");
  size_t list =
      findInside(type, [](const Token &token) { return token.is('('); });
  if (keyword == "ptr") {
    Shape shape = {Shape::Pointer};
    if (Span pointee = pointeeAt(type, 0))
      shape.parts = {type.textOf(pointee)};
    shape.opaque =
        modernType(type.textOf({0, type.size()})).value_or(shape.opaque);
    return shape;
  }
  if (keyword == "array" || keyword == "vec")
    return {Shape::Sequence, {type.textOf(type.typeAt(elementAt(type, 0)))}};
  if (keyword == "vector") {
    size_t element = findInside(
        type, [](const Token &token) { return token.is(Token::Type); });
    return {Shape::Sequence,
            {element ? type.textOf(type.typeAt(element)) : ""}};
  }
  if (keyword == "struct") {
    Shape shape = {Shape::Struct};
    for (Span field : type.elements(list))
      shape.parts.push_back(type.textOf(field));
    return shape;
  }
  return {keyword == "func" && endsInEllipsis(type, list)
              ? Shape::VariadicFunction
              : Shape::Other};
}

bool startsFunction(const Token &token) {
  StringRef name = token.text.trim('"');
  return !token.is(Token::Type) && (name == "func" || name.ends_with(".func") ||
                                    name == "llvm.mlir.global");
}

} // namespace

Names::Names(const Tokens &tokens) : tokens(tokens) {
  SmallVector<Span> scopes = {{0, tokens.size()}};
  for (size_t index = 0; index < tokens.size(); ++index) {
    while (scopes.back().end <= index)
      scopes.pop_back();
    if (tokens.opens(index, '{'))
      scopes.push_back({index, tokens.after(index)});
    else if (tokens[index].isAliasName() && tokens[index + 1].is('='))
      aliases.try_emplace(tokens[index].text, index);
    else if (tokens[index].text.trim('"') == "llvm.func")
      if (std::optional<Op> op = Op::at(tokens, index))
        addFunction(*op, scopes.back());
  }
}

void Names::addFunction(const Op &op, Span scope) {
  size_t name = op.head + 1;
  if (op.isGeneric)
    name = op.entry("sym_name").end - 1;
  else
    while (name < op.colon && !tokens[name].is(Token::Symbol))
      name = tokens.after(name);
  functions[unquotedName(tokens[name].text)].push_back({scope, op.head});
}

void Names::read(size_t index) {
  const Token &token = tokens[index];
  if (startsFunction(token) && !tokens[index + 1].is('<')) {
    values = {};
    inOldFunction = token.is("func") || token.is("builtin.func");
  }
  if (token.is(Token::Value) && tokens[index + 1].is('='))
    values[token.text] = index;
  if ((token.is(Token::Symbol) || token.is(Token::Block)) &&
      tokens.opens(index + 1, '(') &&
      (token.is(Token::Symbol) || tokens[tokens.after(index + 1)].is(':')))
    for (Span argument : tokens.elements(index + 1))
      if (tokens[argument.begin + 1].is(':'))
        values[tokens[argument.begin].text] = argument.begin;
}

std::string Names::resolveType(std::string type) const {
  // Aliases may form a cycle.
  for (unsigned step = 0; step < limits::kNesting; ++step) {
    Tokens parts(type);
    if (std::optional<std::string> quoted = quotedTypeAt(parts, 0)) {
      type = unquoteType(*quoted).value_or("");
    } else if (parts[0].is("!llvm")) {
      type = parts.textOf(parts.typeAt(2));
    } else if (auto alias = aliases.find(type); alias != aliases.end()) {
      size_t value = alias->second + 2;
      type = tokens.textOf(tokens.typeAt(value + tokens[value].is("type")));
    } else {
      return type;
    }
  }
  return "";
}

Shape Names::shapeOf(const std::string &type) const {
  return takeApart(Tokens(resolveType(type)));
}

size_t Names::resolve(size_t attribute) const {
  auto alias = aliases.find(tokens[attribute].text);
  return alias == aliases.end() ? attribute : alias->second + 2;
}

std::optional<Op> Names::definingOp(size_t index) const {
  auto value = values.find(tokens[index].text);
  if (value == values.end() || !tokens[value->second + 1].is('='))
    return std::nullopt;
  return Op::at(tokens, value->second + 2);
}

Shape Names::pointerAt(size_t index) const {
  Shape shape;
  if (std::optional<Op> op = definingOp(index)) {
    shape = shapeOf(op->lastType());
    bool namesOnlyItsAddress =
        op->name == "llvm.load" && op->lastType().begin == op->colon + 1;
    if (namesOnlyItsAddress && shape.isTypedPointer())
      shape = shapeOf(shape.parts[0]);
  } else if (auto value = values.find(tokens[index].text);
             value != values.end()) {
    shape = shapeOf(tokens.typeAt(value->second + 2));
  }
  return shape.kind == Shape::Pointer ? shape : Shape{Shape::Pointer};
}

std::optional<int64_t> Names::constantAt(size_t index) const {
  std::optional<Op> op = definingOp(index);
  if (!op || !op->name.ends_with(".constant"))
    return std::nullopt;
  size_t literal = op->isGeneric ? op->entry("value").begin + 2
                                 : op->head + 1 + tokens[op->head + 1].is('(');
  if (tokens[literal].is("true") || tokens[literal].is("false"))
    return tokens[literal].is("true");
  int64_t number = 0;
  StringRef digits = tokens[literal].text;
  if (digits.getAsInteger(digits.starts_with("0x") ? 0 : 10, number))
    return std::nullopt;
  return number;
}

std::string Names::typeOfFunction(const Op &op) const {
  if (op.isGeneric) {
    Span entry = op.entry("function_type") ? op.entry("function_type")
                                           : op.entry("type");
    return entry ? tokens.textOf(tokens.typeAt(entry.begin + 2)) : "";
  }
  size_t list = op.group('(');
  if (!list || !endsInEllipsis(tokens, list))
    return "";
  size_t arrow = tokens.after(list);
  Span result = tokens[arrow].is("->")
                    ? tokens.typeAt(arrow + 1 + tokens[arrow + 1].is('('))
                    : Span();
  auto nested = [&](Span type) {
    std::string old = tokens.textOf(type);
    std::string modern = modernType(old).value_or(old);
    return modern.starts_with("!llvm.") ? modern.substr(modern.find('.') + 1)
                                        : modern;
  };
  std::string type = "!llvm.func<" + (result ? nested(result) : "void") + " (";
  for (Span argument : tokens.elements(list))
    if (Span each = tokens.typeAt(
            argument.begin + (tokens[argument.begin].is(Token::Value) ? 2 : 0)))
      type += nested(each) + ", ";
  return type + "...)>";
}

std::optional<std::string> Names::variadicTypeAt(size_t index) const {
  auto found = functions.find(unquotedName(tokens[index].text));
  if (found == functions.end())
    return std::nullopt;
  const Function *nearest = nullptr;
  for (const Function &function : found->second)
    if (function.scope.begin <= index && index < function.scope.end &&
        (!nearest || function.scope.size() < nearest->scope.size()))
      nearest = &function;
  std::string type =
      nearest ? typeOfFunction(*Op::at(tokens, nearest->head)) : "";
  if (type.empty() || shapeOf(type).kind != Shape::VariadicFunction)
    return std::nullopt;
  return type;
}

} // namespace llvmlsp::legacy
