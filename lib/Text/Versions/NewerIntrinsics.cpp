// New ops that are calls of intrinsics which our LLVM has already.
#include "Versions/Pattern.h"
#include "Versions/Respeller.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

using Span = OpDraft::Span;

/// Reads the op in any of its forms, and fits it to a row of `INTRINSIC`.
class IntrinsicCall {
public:
  IntrinsicCall(Respeller &respeller, const VersionChange &row)
      : changes(respeller.changes), draft(respeller.draft), row(row) {}

  /// Returns false, and leaves the op alone, unless all of it has a place.
  bool respell() {
    size_t end = draft.endOfSyntax(), colon = draft.find(":").value_or(end);
    if (!readAttributes(readOperands(colon), colon) ||
        !readTypes({std::min(colon + 1, end), end}) || !fitArguments() ||
        !fitName())
      return false;
    std::optional<std::string> dictionary = restOfAttributes();
    if (!dictionary)
      return false;

    OpDraft::Pieces call = draft.make(" \"" + name + "\"(");
    SmallVector<StringRef> parameters;
    for (const Argument &argument : arguments) {
      if (!parameters.empty())
        call.append(draft.make(","));
      OpDraft::Pieces value = argument.definition.empty()
                                  ? draft.copy(argument.value)
                                  : OpDraft::Pieces{define(argument)};
      value.front().isSpaced = !parameters.empty();
      call.append(value);
      parameters.push_back(argument.type);
    }
    call.append(draft.make(")" + *dictionary + " : (" +
                           llvm::join(parameters, ", ") + ") -> " + result));
    draft.replace({1, end}, call);
    draft.respell(0, "llvm.call_intrinsic");
    return true;
  }

private:
  struct Argument {
    std::string type;
    Span value;
    /// The op that gives the value, but for its type, if it is no operand.
    std::string definition = {};
  };

  OpDraft::Piece define(const Argument &argument) {
    return draft.define(argument.definition + " : " + argument.type + " " +
                        draft.spell({draft.endOfSyntax(), draft.size()}));
  }

  /// Returns where the operands and the literals among them end.
  size_t readOperands(size_t colon) {
    if (draft.is(1, "(")) {
      operands = draft.elementsOf(1);
      return draft.skip(1);
    }
    size_t at = 1;
    for (size_t next = 1;
         next < colon && !draft.is(next + 1, "=") &&
         (draft[next].kind != Token::Punctuation || draft.is(next, "-"));
         next = at + 1) {
      operands.push_back({next, at = draft.skipTerm(next)});
      if (!draft.is(at, ","))
        break;
    }
    return at;
  }

  bool readAttributes(size_t at, size_t colon) {
    while (at < colon) {
      size_t end = draft.skipTerm(at);
      if (draft.is(at, "<") || draft.is(at, "{"))
        llvm::append_range(attributes,
                           draft.elementsOf(at + draft.is(at + 1, "{")));
      else if (draft.is(at + 1, "="))
        attributes.push_back({at, end = draft.skipTerm(at + 2)});
      else if (draft.is(at, "fastmath"))
        attributes.push_back({at, end});
      else if (!draft.is(at, ","))
        return false;
      at = end;
    }
    return true;
  }

  /// One type is that of the result, and of all operands that the row leaves
  /// open. Without a result, there is a type for each operand.
  bool readTypes(Span span) {
    if (draft.is(span.begin, "(")) {
      size_t arrow = draft.skip(span.begin);
      if (!draft.is(arrow, "->") || arrow + 1 >= span.end)
        return false;
      result = draft.spell({arrow + 1, span.end});
      span = {span.begin + 1, arrow - 1};
    } else if (!row.how.ends_with("-> ()")) {
      result = draft.spell(span);
      hasOneType = true;
    }
    for (Span type : draft.split(span))
      types.push_back(draft.spell(type));
    return !hasOneType || types.size() == 1;
  }

  bool fitArguments() {
    StringRef list = row.how.split("->").first.trim();
    SmallVector<StringRef> wanted;
    if (list == "...")
      wanted.resize(operands.size(), "_");
    else
      list.split(wanted, ", ", /*MaxSplit=*/-1, /*KeepEmpty=*/false);
    return llvm::all_of(wanted,
                        [&](StringRef each) {
                          return each.contains(':') ? fitLiteral(each)
                                                    : fitOperand(each);
                        }) &&
           nextOperand == operands.size() &&
           (hasOneType || nextType == types.size());
  }

  bool isAtValue() const {
    return nextOperand < operands.size() &&
           draft[operands[nextOperand].begin].kind == Token::Value;
  }

  bool fitOperand(StringRef wanted) {
    bool isNegated = wanted.consume_front("-");
    if (!isAtValue() || (!hasOneType && nextType == types.size()))
      return false;
    bool isGiven = !hasOneType || nextType == 0 || wanted == "_";
    StringRef type = isGiven ? types[hasOneType ? 0 : nextType] : wanted;
    ++nextType;
    Span value = operands[nextOperand++];
    arguments.push_back({type.str(), value,
                         isNegated ? "llvm.fneg " + draft.spell(value) : ""});
    return wanted == "_" || wanted == type;
  }

  /// A flag may be left out. A number stands among the operands, unless the op
  /// is in generic form.
  bool fitLiteral(StringRef wanted) {
    auto [key, set] = wanted.split(':');
    Span value = take(key);
    if (!value && nextOperand < operands.size() && !isAtValue())
      value = operands[nextOperand++];
    std::optional<std::string> number;
    if (set == "i1" && (!value || draft.is(value.begin, "false")))
      number = "0";
    else if (set == "i1" && draft.is(value.begin, "true"))
      number = "1";
    else if (value)
      number = valueOfWords(draft, value, set);
    if (!number)
      return false;
    std::string type = set == "i1" ? "i1" : "i32";
    arguments.push_back(
        {type, {}, "llvm.mlir.constant(" + *number + " : " + type + ")"});
    return true;
  }

  bool fitName() {
    for (StringRef rest = row.what; !rest.empty();) {
      auto [text, after] = rest.split('[');
      auto [head, tail] = text.split("$*");
      name += head;
      if (head != text)
        name += (wildcardOf(row, draft.name()) + tail).str();
      StringRef part;
      std::tie(part, rest) = after.split(']');
      if (!part.empty() && !fitPartOfName(part))
        return false;
    }
    return true;
  }

  bool fitPartOfName(StringRef part) {
    bool isRequired = part.consume_back("!");
    auto [key, set] = part.split(':');
    StringRef word = wordOf(take(key));
    std::optional<StringRef> suffix;
    if (!set.empty())
      suffix = valueOfWord(set, word);
    else if (word == "true" || word == key)
      suffix = key;
    else if (!isRequired && isDefault(word))
      return true;
    if (suffix)
      name += "." + suffix->str();
    return suffix.has_value();
  }

  /// Returns the value of an attribute, which has then found its place.
  Span take(StringRef key) {
    auto *found = llvm::find_if(attributes, [&](Span entry) {
      return draft.is(entry.begin, key) && draft.is(entry.begin + 1, "=");
    });
    if (found == attributes.end())
      return {};
    Span value = {found->begin + 2, found->end};
    attributes.erase(found);
    return value;
  }

  /// Returns `true`, `false`, or the case of an enum.
  StringRef wordOf(Span value) const {
    return value ? draft[value.end - 1 - draft.is(value.end - 1, ">")].text
                 : "none";
  }
  static bool isDefault(StringRef word) {
    return word == "false" || word == "none";
  }

  /// Returns the dictionary of the call, unless an attribute would be lost.
  std::optional<std::string> restOfAttributes() const {
    SmallVector<std::string> kept;
    for (Span entry : attributes) {
      StringRef key = draft[entry.begin].text;
      const VersionChange *known = changes.find(VersionChange::Attribute, key);
      if (key == "fastmath")
        kept.push_back("fastmathFlags = #llvm." + draft.spell(entry));
      else if (key == "fastmathFlags" || key.contains('.'))
        kept.push_back(draft.spell(entry));
      else if (!isDefault(wordOf(entry)) &&
               (!known || known->meaning != VersionChange::None))
        return std::nullopt;
    }
    return kept.empty() ? "" : " {" + llvm::join(kept, ", ") + "}";
  }

  const OpChanges &changes;
  OpDraft &draft;
  const VersionChange &row;

  SmallVector<Span, 4> operands, attributes;
  SmallVector<std::string> types;
  bool hasOneType = false;
  size_t nextOperand = 0, nextType = 0;

  std::string name, result = "()";
  SmallVector<Argument, 4> arguments;
};

} // namespace

void respellIntrinsic(Respeller &respeller, const VersionChange &row) {
  if (respeller.looksFor(row.version, /*isSign=*/true) &&
      IntrinsicCall(respeller, row).respell())
    respeller.addSign(row.version, respeller.draft.rangeOf(0));
}

} // namespace llvmlsp
