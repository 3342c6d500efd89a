#include "CheckLines/Update/Wording.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

/// FileCheck can refer back to only so many variables of the same pattern.
constexpr size_t kMostBackReferences = 9;

/// Returns whether lit, `mlir-opt` or FileCheck would act on what `text` starts
/// with, if it stood in the test.
bool startsKeyword(StringRef text, ArrayRef<std::string> prefixes) {
  for (StringRef keyword :
       {"RUN:", "XFAIL:", "REQUIRES:", "UNSUPPORTED:", "DEFINE:", "END.",
        "ALLOW_RETRIES:", "expected-", "// -----", "mlir-llvm-lsp:"})
    if (text.starts_with(keyword))
      return true;
  return llvm::any_of(prefixes, [&](StringRef prefix) {
    return text.starts_with(prefix) &&
           readCheckAt(text, Range::sized(0, prefix.size()));
  });
}

class PatternWriter {
public:
  PatternWriter(const PatternStyle &style, const PatternRequest &request,
                const Variables &variables,
                function_ref<bool(StringRef)> isTaken)
      : style(style), request(request), isTaken(isTaken),
        output(style.printout.text),
        lineIndex(style.printout.lineAt(request.range.begin)),
        line(style.printout.lines[lineIndex]), written{"", variables} {}

  WrittenPattern write() {
    Offset done = request.range.begin;
    for (const PrintedName &name : line.names)
      if (request.range.contains(name.range)) {
        addText(output.slice(done, name.range.begin));
        addName(name);
        done = name.range.end;
      }
    addText(output.slice(done, request.range.end));
    if (style.options.matchesFullLines) {
      if (request.range.end < line.range.end)
        written.text += "{{.*}}";
    } else if (StringRef rest = output.slice(request.range.end, line.range.end);
               rest.trim().empty() &&
               (done == request.range.end || mayGoOn())) {
      written.text += rest.empty() ? "{{$}}" : "{{ *$}}";
    }
    // `{{{` would start a regex one character too early.
    for (size_t at = 0;
         (at = written.text.find("{{{", at)) != std::string::npos; at += 7)
      written.text.replace(at, 1, "{{[{]}}");
    return std::move(written);
  }

private:
  /// Returns whether the line is the start of a line with another meaning, as
  /// `llvm.return` is, or one that ends in `i1`.
  bool mayGoOn() const {
    std::vector<Token> tokens = tokenize(output, request.range);
    if (tokens.empty())
      return false;
    const Token &last = tokens.back();
    return last.is(Token::Number) || last.is("i1") ||
           last.text.ends_with("ptr") ||
           (last.is(Token::Word) && last.end() == line.endOfHead);
  }

  /// Returns the size of a `"test.mlir":12` that `text` starts with, or 0.
  size_t sizeOfOwnLocation(StringRef text) const {
    if (!text.consume_front("\""))
      return 0;
    auto [file, rest] = text.split('"');
    bool isOwn = file == "<stdin>" || file == "-" ||
                 (!style.fileName.empty() && file.contains(style.fileName));
    size_t digits =
        rest.consume_front(":") ? rest.take_while(llvm::isDigit).size() : 0;
    return isOwn && digits > 0 ? file.size() + 3 + digits : 0;
  }

  void addText(StringRef text) {
    while (!text.empty()) {
      StringRef run = text.take_while([&](char c) { return c == text[0]; });
      size_t location = sizeOfOwnLocation(text), size = 1;
      if (location > 0) {
        written.text += "\"{{[^\"]*}}\":{{[0-9]+}}";
        size = location;
      } else if (run.starts_with("[[") || run.starts_with("{{")) {
        written.text += "{{" + llvm::Regex::escape(run) + "}}";
        size = run.size();
      } else if (startsKeyword(text, style.prefixes)) {
        written.text += ("{{" + text.take_front() + "}}").str();
      } else {
        written.text += text[0];
      }
      text = text.substr(size);
    }
  }

  /// Returns a regex for `value` that cannot run on into the rest of the line.
  std::string regexFor(StringRef value, const PrintedName &name) const {
    std::string sigil;
    if (StringRef("%^#!").contains(value[0]))
      sigil = llvm::Regex::escape(
          std::exchange(value, value.substr(1)).take_front());
    StringRef after = output.slice(name.range.end, line.code.end);
    if (name.range.begin == line.code.begin && after.starts_with(" = "))
      return sigil + ".*";
    if (llvm::all_of(value, llvm::isDigit) && style.printout.isLlvmIr)
      return sigil + "[0-9]+";
    if (llvm::all_of(value, [](char c) {
          return llvm::isLower(c) || llvm::isDigit(c) || c == '_';
        }))
      return sigil + "[a-z0-9_]+";
    return sigil + "[-$.A-Za-z0-9_]+";
  }

  /// FileCheck takes the `B:` of `[[B:.*]]` for a prefix if it has that one,
  /// and lit finds its keywords even at the end of a name.
  bool readsAsKeyword(StringRef name) const {
    std::string text = (name.ltrim('$') + ":").str();
    for (size_t at = 0; at < text.size(); ++at)
      if (startsKeyword(
              StringRef(text).substr(at),
              style.prefixes.take_front(at == 0 ? style.prefixes.size() : 0)))
        return true;
    return false;
  }

  std::string newName(const PrintedEntity &entity) {
    std::string stem = entity.isGlobal ? "$" : "";
    if (entity.stem.empty() || llvm::isDigit(entity.stem[0]))
      stem += "V";
    for (char c : entity.stem)
      stem += llvm::isAlnum(c) ? llvm::toUpper(c) : '_';
    std::string name = stem;
    for (unsigned number = 1;
         isTaken(name) || llvm::is_contained(written.newNames, name) ||
         readsAsKeyword(name);
         ++number)
      name = stem + "_" + std::to_string(number);
    return written.newNames.emplace_back(std::move(name));
  }

  void define(StringRef variable, StringRef value, const PrintedName &name) {
    written.text += name.range.in(output).drop_back(value.size());
    std::string regex = variable.starts_with("#") ? "" : regexFor(value, name);
    written.text += ("[[" + variable + ":" + regex + "]]").str();
    written.variables.bind(variable, value);
    defined.push_back(name.entity);
  }

  void addName(const PrintedName &name) {
    StringRef spelling = name.range.in(output);
    StringRef bare = spelling.substr(llvm::isPunct(spelling[0]) ? 1 : 0);
    const PrintedEntity &entity = style.printout.entities[name.entity];
    for (auto [variable, value] : request.definitions)
      if (value.end() == spelling.end())
        return define(variable, value, name);

    const Variables::Binding *known = written.variables.findFor(name.entity);
    bool isOutOfReach =
        llvm::is_contained(ArrayRef(defined).drop_front(
                               std::min(defined.size(), kMostBackReferences)),
                           name.entity);
    // A numeric variable cannot be used in the pattern that defines it.
    isOutOfReach |= known && known->name.starts_with("#") &&
                    llvm::is_contained(defined, name.entity);
    if (!request.isLabel && !isOutOfReach) {
      if (known && spelling.ends_with(known->value)) {
        written.text += spelling.drop_back(known->value.size());
        written.text += ("[[" + known->name + "]]").str();
        return;
      }
      if (entity.line >= lineIndex)
        return define(newName(entity), bare, name);
    }
    if (!request.isLabel && (entity.isGlobal || entity.line < lineIndex))
      written.unheld.push_back(&entity);
    if (entity.isGlobal && !request.isLabel) {
      written.text += spelling;
      return;
    }
    written.text += spelling.drop_back(bare.size());
    written.text += "{{" + regexFor(bare, name) + "}}";
  }

  const PatternStyle &style;
  const PatternRequest &request;
  function_ref<bool(StringRef)> isTaken;
  StringRef output;
  uint32_t lineIndex;
  const PrintedLine &line;
  WrittenPattern written;
  /// The entities that this pattern has defined variables for, in order.
  SmallVector<uint32_t> defined;
};

} // namespace

WrittenPattern writePattern(const PatternStyle &style,
                            const PatternRequest &request,
                            const Variables &variables,
                            function_ref<bool(StringRef)> isTaken) {
  return PatternWriter(style, request, variables, isTaken).write();
}

} // namespace llvmlsp
