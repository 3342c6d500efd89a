#include "Lit/PassPipeline.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

/// Takes what is within the braces with which `text` starts. MLIR heeds no
/// quotes here.
static std::optional<StringRef> takeBraced(StringRef &text) {
  size_t depth = 0;
  for (auto [index, byte] : llvm::enumerate(text)) {
    depth += (byte == '{') - (byte == '}');
    if (depth == 0) {
      StringRef inner = text.slice(1, index);
      text = text.substr(index + 1).ltrim();
      return inner;
    }
  }
  return std::nullopt;
}

/// Divides a pass's options at the spaces outside of quotes and braces.
static SmallVector<StringRef, 0> splitOptions(StringRef text) {
  SmallVector<StringRef, 0> options;
  for (text = text.ltrim(); !text.empty();) {
    size_t end = 0;
    for (int depth = 0; end < text.size() && (depth > 0 || text[end] != ' ');
         ++end) {
      depth += (text[end] == '{') - (text[end] == '}');
      if (text[end] == '"' || text[end] == '\'')
        if (size_t close = text.find(text[end], end + 1);
            close != StringRef::npos)
          end = close;
    }
    options.push_back(text.take_front(end));
    text = text.substr(end).ltrim();
  }
  return options;
}

std::optional<PassPipeline> PassPipeline::parse(StringRef text) {
  PassPipeline pipeline;
  SmallVector<unsigned, 2> path;
  size_t outermost = 0;
  for (text = text.trim(); !text.empty();) {
    StringRef name = text.take_front(text.find_first_of(",(){"));
    text = text.substr(name.size());
    outermost += path.empty();
    if (text.consume_front("(")) {
      path.push_back(pipeline.nests.size());
      pipeline.nests.push_back(name.trim());
      continue;
    }
    std::optional<StringRef> options =
        text.starts_with("{") ? takeBraced(text) : "";
    if (!options)
      return std::nullopt;
    if (!name.trim().empty())
      pipeline.passes.push_back({name.trim(), splitOptions(*options), path});
    for (; !path.empty() && text.consume_front(")"); text = text.ltrim())
      path.pop_back();
    if (!text.empty() && !text.consume_front(","))
      return std::nullopt;
  }
  if (!path.empty())
    return std::nullopt;
  if (outermost == 1 && !pipeline.nests.empty() &&
      llvm::is_contained({"builtin.module", "any"}, pipeline.nests.front())) {
    pipeline.anchor = pipeline.nests.front();
    for (Pass &pass : pipeline.passes)
      pass.path.erase(pass.path.begin());
  }
  return pipeline;
}

std::string PassPipeline::print() const { return print(0, passes.size()); }

std::string PassPipeline::print(size_t begin, size_t end) const {
  std::string text;
  ArrayRef<unsigned> open;
  for (const Pass &pass : ArrayRef(passes).slice(begin, end - begin)) {
    size_t shared = std::ranges::mismatch(open, pass.path).in1 - open.begin();
    text.append(open.size() - shared, ')');
    text += text.empty() ? "" : ", ";
    open = pass.path;
    for (unsigned nest : open.drop_front(shared))
      text += nests[nest].str() + "(";
    text += pass.name;
    if (!pass.options.empty())
      text += "{" + llvm::join(pass.options, " ") + "}";
  }
  text.append(open.size(), ')');
  return anchor.empty() ? text : anchor.str() + "(" + text + ")";
}

} // namespace llvmlsp
