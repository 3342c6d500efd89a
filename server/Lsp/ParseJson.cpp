#include "Lsp/ParseJson.h"

#include "Base/Limits.h"

namespace llvmlsp {
namespace {

namespace json = llvm::json;

/// This is enough for a `didChange` with 100,000 changes.
constexpr uint64_t kMostParsedGibibytes = 2;
/// LLVM reads a string a byte at a time. In the place of each that is longer
/// than this, it is shown one of just this length, which holds a number.
constexpr size_t kLongString = 4096;

/// Returns the place of the quote that ends the string which starts at `quote`.
size_t endOfString(StringRef text, size_t quote) {
  for (size_t backslashes = 1; backslashes % 2 != 0;) {
    quote = text.find('"', quote + 1);
    if (quote == StringRef::npos)
      return text.size();
    backslashes = quote - text.take_front(quote).rtrim('\\').size();
  }
  return quote;
}

/// Returns the long strings of `text`, without their quotes. It also refuses
/// what would overwhelm `json::parse`, which recurses without a limit and takes
/// 4 KiB for each object.
llvm::Expected<SmallVector<StringRef>> survey(StringRef text) {
  constexpr uint64_t kBytesPerObject = 4096;
  SmallVector<StringRef> longStrings;
  int64_t depth = 0;
  uint64_t bytes = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    char c = text[i];
    bytes += c == '{'               ? kBytesPerObject
             : c == ',' || c == '[' ? sizeof(json::Value)
                                    : 0;
    if (c == '"') {
      size_t begin = i + 1;
      i = endOfString(text, i);
      if (i - begin >= kLongString)
        longStrings.push_back(text.slice(begin, i));
    } else if (c == ']' || c == '}') {
      --depth;
    } else if ((c == '[' || c == '{') && ++depth > limits::kNesting) {
      return llvm::createStringError("it is nested deeper than the limit of " +
                                     Twine(limits::kNesting));
    }
  }
  if (bytes > kMostParsedGibibytes << 30)
    return llvm::createStringError(
        "it has too many parts to be held in the limit of " +
        Twine(kMostParsedGibibytes) + " GiB");
  return longStrings;
}

/// Copies the text between escapes whole, and leaves all but the commonest
/// escapes to LLVM.
llvm::Expected<std::string> unescape(StringRef rest) {
  std::string result;
  result.reserve(rest.size());
  for (size_t at = 0; (at = rest.find('\\')) != StringRef::npos;) {
    result += rest.take_front(at);
    rest = rest.drop_front(at);
    if (size_t common = StringRef("n\"\\rt").find(rest.substr(1, 1));
        common != StringRef::npos && rest.size() > 1) {
      result += "\n\"\\\r\t"[common];
      rest = rest.drop_front(2);
      continue;
    }
    // The two halves of a surrogate pair must stay together.
    size_t size = 0;
    while (rest.substr(size).starts_with("\\u"))
      size += 6;
    StringRef escapes = rest.take_front(std::max<size_t>(size, 2));
    llvm::Expected<json::Value> value =
        json::parse(("\"" + escapes + "\"").str());
    if (!value)
      return value.takeError();
    result += *value->getAsString();
    rest = rest.drop_front(escapes.size());
  }
  result += rest;
  if (!json::isUTF8(result))
    return llvm::createStringError("a string is not valid UTF-8");
  return result;
}

void restore(json::Value &value, std::vector<std::string> &longStrings) {
  size_t index = 0;
  if (json::Object *object = value.getAsObject())
    for (auto &entry : *object)
      restore(entry.second, longStrings);
  else if (json::Array *array = value.getAsArray())
    for (json::Value &element : *array)
      restore(element, longStrings);
  else if (std::optional<StringRef> text = value.getAsString();
           text && text->size() == kLongString &&
           !text->consumeInteger(10, index))
    value = std::move(longStrings[index]);
}

} // namespace

llvm::Expected<json::Value> parseJson(StringRef text) {
  llvm::Expected<SmallVector<StringRef>> literals = survey(text);
  if (!literals)
    return literals.takeError();
  if (literals->empty())
    return json::parse(text);

  std::string abridged;
  std::vector<std::string> longStrings;
  const char *done = text.begin();
  for (StringRef literal : *literals) {
    std::string number = std::to_string(longStrings.size());
    number.resize(kLongString, ' ');
    abridged.append(done, literal.begin()).append(number);
    done = literal.end();
    if (llvm::Error error =
            unescape(literal).moveInto(longStrings.emplace_back()))
      return error;
  }
  llvm::Expected<json::Value> value =
      json::parse(abridged.append(done, text.end()));
  if (value)
    restore(*value, longStrings);
  return value;
}

} // namespace llvmlsp
