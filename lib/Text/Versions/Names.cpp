#include "Versions/Names.h"

#include "Base/Limits.h"
#include "Syntax/QuotedString.h"
#include "Versions/QuotedType.h"
#include "Versions/Types.h"

namespace llvmlsp::legacy {
namespace {

bool endsInEllipsis(const SyntaxTree &tree, Index parenthesis) {
  return tree.opens(parenthesis, '(') &&
         tree[tree.skip(parenthesis) - 2].is('.');
}

/// Returns the first token directly inside the `<...>` of a type that
/// `accepts`, or 0.
Index findInside(const SyntaxTree &type,
                 function_ref<bool(const Token &)> accepts) {
  for (Index index = 2; index < type.size(); index = type.skip(index))
    if (accepts(type[index]))
      return index;
  return 0;
}

Shape takeApart(const SyntaxTree &type) {
  StringRef keyword = type[0].text;
  keyword.consume_front("!llvm.");
  Index list =
      findInside(type, [](const Token &token) { return token.is('('); });
  if (keyword == "ptr") {
    Shape shape = {Shape::Pointer};
    if (Syntax pointee = pointeeAt(type, 0))
      shape.parts = {pointee.text()};
    shape.opaque =
        modernType(type.span(0, type.size()).text()).value_or(shape.opaque);
    return shape;
  }
  if (keyword == "array" || keyword == "vec")
    return {Shape::Sequence, {type.typeAt(elementAt(type, 0)).text()}};
  if (keyword == "vector") {
    Index element = findInside(
        type, [](const Token &token) { return token.is(Token::Type); });
    return {Shape::Sequence, {element ? type.typeAt(element).text() : ""}};
  }
  if (keyword == "struct") {
    Shape shape = {Shape::Struct};
    for (Syntax field : type.elementsOf(list))
      shape.parts.push_back(field.text());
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

Names::Names(const SyntaxTree &tree) : tree(tree) {
  SmallVector<Syntax> scopes = {tree.all()};
  for (Index index = 0; index < tree.size(); ++index) {
    while (scopes.back().end <= index)
      scopes.pop_back();
    if (tree.opens(index, '{'))
      scopes.push_back(tree.term(index));
    else if (tree[index].isAliasName() && tree[index + 1].is('='))
      aliases.try_emplace(tree[index].text, index);
    else if (OpSyntax op = OpSyntax::namedAt(tree, index);
             op.name() == "llvm.func")
      addFunction(op, scopes.back());
  }
}

void Names::addFunction(OpSyntax op, Syntax scope) {
  functions[unquotedName(op.symbol().front().text)].push_back({scope, op});
}

void Names::read(Index index) {
  const Token &token = tree[index];
  if (startsFunction(token) && !tree[index + 1].is('<')) {
    values = {};
    inOldFunction = token.is("func") || token.is("builtin.func");
  }
  if (token.is(Token::Value) && tree[index + 1].is('='))
    values[token.text] = index;
  if ((token.is(Token::Symbol) || token.is(Token::Block)) &&
      tree.opens(index + 1, '(') &&
      (token.is(Token::Symbol) || tree[tree.skip(index + 1)].is(':')))
    for (Syntax argument : tree.elementsOf(index + 1))
      if (tree[argument.begin + 1].is(':'))
        values[tree[argument.begin].text] = argument.begin;
}

std::string Names::resolveType(std::string type) const {
  // Aliases may form a cycle.
  for (unsigned step = 0; step < limits::kNesting; ++step) {
    SyntaxTree parts(type);
    if (std::optional<std::string> quoted = quotedTypeAt(parts, 0)) {
      type = unquoteType(*quoted).value_or("");
    } else if (parts[0].is("!llvm")) {
      type = parts.typeAt(2).text();
    } else if (auto alias = aliases.find(type); alias != aliases.end()) {
      Index value = alias->second + 2;
      type = tree.typeAt(value + tree[value].is("type")).text();
    } else {
      return type;
    }
  }
  return "";
}

Shape Names::shapeOf(const std::string &type) const {
  return takeApart(SyntaxTree(resolveType(type)));
}

Index Names::resolve(Index attribute) const {
  auto alias = aliases.find(tree[attribute].text);
  return alias == aliases.end() ? attribute : alias->second + 2;
}

OpSyntax Names::definingOp(Index index) const {
  auto value = values.find(tree[index].text);
  if (value == values.end() || !tree[value->second + 1].is('='))
    return {};
  return OpSyntax::namedAt(tree, value->second + 2);
}

Shape Names::pointerAt(Index index) const {
  Shape shape;
  if (OpSyntax op = definingOp(index)) {
    shape = shapeOf(op.lastType());
    bool namesOnlyItsAddress =
        op.name() == "llvm.load" && op.lastType().begin == op.signature().begin;
    if (namesOnlyItsAddress && shape.isTypedPointer())
      shape = shapeOf(shape.parts[0]);
  } else if (auto value = values.find(tree[index].text);
             value != values.end()) {
    shape = shapeOf(tree.typeAt(value->second + 2));
  }
  return shape.kind == Shape::Pointer ? shape : Shape{Shape::Pointer};
}

std::string Names::typeAt(Index index) const {
  if (OpSyntax op = definingOp(index))
    return resolveType(op.lastType().text());
  auto value = values.find(tree[index].text);
  return value == values.end()
             ? ""
             : resolveType(tree.typeAt(value->second + 2).text());
}

std::string Names::slotAt(Index index) const {
  auto keepsAddress = [&](OpSyntax op) {
    if (op.name() != "llvm.getelementptr")
      return op.name() == "llvm.bitcast";
    // In generic form, this number stands for an index that is a value.
    auto isZeroOrValue = [](Syntax each) {
      return each.front().is(Token::Value) || each.tokens().back().is("0") ||
             each.tokens().back().is("2147483648");
    };
    auto isZero = [&](Syntax value) { return constantAt(value.begin) == 0; };
    Syntax indices = op.isGeneric()
                         ? op.attribute("rawConstantIndices").group('<')
                         : op.group('[');
    SmallVector<Syntax, 4> operands = op.operands();
    return indices && llvm::all_of(indices.elements(), isZeroOrValue) &&
           llvm::all_of(llvm::drop_begin(operands), isZero);
  };
  for (unsigned step = 0; step < limits::kNesting; ++step) {
    OpSyntax cast = definingOp(index);
    if (!cast || cast.operands().empty() || !keepsAddress(cast))
      break;
    index = cast.operands().front().begin;
  }
  return definingOp(index).name() == "llvm.alloca" ? tree[index].text.str()
                                                   : "";
}

std::optional<int64_t> Names::constantAt(Index index) const {
  OpSyntax op = definingOp(index);
  if (!op.name().ends_with(".constant"))
    return std::nullopt;
  Index literal = op.isGeneric() ? op.attribute("value").value().begin
                                 : op.head() + 1 + tree[op.head() + 1].is('(');
  if (tree[literal].is("true") || tree[literal].is("false"))
    return tree[literal].is("true");
  int64_t number = 0;
  StringRef digits = tree[literal].text;
  if (digits.getAsInteger(digits.starts_with("0x") ? 0 : 10, number))
    return std::nullopt;
  return number;
}

std::string Names::typeOfFunction(OpSyntax op) const {
  if (op.isGeneric()) {
    Syntax entry = op.attribute("function_type") ? op.attribute("function_type")
                                                 : op.attribute("type");
    return entry ? tree.typeAt(entry.begin + 2).text() : "";
  }
  Index list = op.group('(').begin;
  if (!list || !endsInEllipsis(tree, list))
    return "";
  Index arrow = tree.skip(list);
  Syntax result = tree[arrow].is("->")
                      ? tree.typeAt(arrow + 1 + tree[arrow + 1].is('('))
                      : Syntax();
  auto nested = [&](Syntax type) {
    std::string old = type.text();
    std::string modern = modernType(old).value_or(old);
    return modern.starts_with("!llvm.") ? modern.substr(modern.find('.') + 1)
                                        : modern;
  };
  std::string type = "!llvm.func<" + (result ? nested(result) : "void") + " (";
  for (Syntax argument : tree.elementsOf(list))
    if (Syntax each = tree.typeAt(
            argument.begin + (tree[argument.begin].is(Token::Value) ? 2 : 0)))
      type += nested(each) + ", ";
  return type + "...)>";
}

std::optional<std::string> Names::variadicTypeAt(Index index) const {
  auto found = functions.find(unquotedName(tree[index].text));
  if (found == functions.end())
    return std::nullopt;
  const Function *nearest = nullptr;
  for (const Function &function : found->second)
    if (function.scope.begin <= index && index < function.scope.end &&
        (!nearest || function.scope.size() < nearest->scope.size()))
      nearest = &function;
  std::string type = nearest ? typeOfFunction(nearest->op) : "";
  if (type.empty() || shapeOf(type).kind != Shape::VariadicFunction)
    return std::nullopt;
  return type;
}

} // namespace llvmlsp::legacy
