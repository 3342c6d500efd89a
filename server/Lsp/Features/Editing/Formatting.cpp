#include "Editing/Layout/Format.h"
#include "Lsp/Features/Editing/Editing.h"

namespace llvmlsp {
namespace {

struct FormattingParams : DocumentParams {
  std::optional<lsp::Range> range;
  int tabSize = 2;
  bool insertSpaces = true;
  FormatStyle style;
};

bool fromJSON(const json::Value &value, FormattingParams &params,
              json::Path path) {
  constexpr int kWidestTab = 64;
  if (!fromJSON(value, static_cast<DocumentParams &>(params), path) ||
      !json::ObjectMapper(value, path).map("range", params.range))
    return false;
  const json::Value *options = lookUp(value, "options");
  if (!options)
    return true;
  json::ObjectMapper mapper(*options, path.field("options"));
  if (!mapper || !mapper.mapOptional("tabSize", params.tabSize) ||
      !mapper.mapOptional("insertSpaces", params.insertSpaces) ||
      !mapper.mapOptional("trimTrailingWhitespace", params.style.trimsLines) ||
      !mapper.mapOptional("insertFinalNewline", params.style.endsLastLine) ||
      !mapper.mapOptional("trimFinalNewlines", params.style.trimsEnd))
    return false;
  if (params.tabSize >= 1 && params.tabSize <= kWidestTab)
    return true;
  path.field("options").report("expected a tabSize from 1 to 64");
  return false;
}

void formatting(Server &server, File &file, const FormattingParams &params,
                Reply reply) {
  Positions positions = server.positions(file);
  Range range = params.range ? positions.rangeOf(*params.range)
                             : Range{0, file.document().size()};
  FormatStyle style = params.style;
  style.unit = params.insertSpaces ? std::string(params.tabSize, ' ') : "\t";
  if (std::optional<std::string> why = whyNotFormatted(file.document(), range))
    server.showMessage(Server::MessageType::Info,
                       "Not fully formatted: " + *why + ".");
  reply.stream([&](json::OStream &out) {
    out.array([&] {
      positions.writeEdits(out, format(file.document(), range, style));
    });
  });
}

} // namespace

void addFormatting(Server &server) {
  server.capabilities["documentFormattingProvider"] = true;
  server.capabilities["documentRangeFormattingProvider"] = true;
  for (StringRef method :
       {"textDocument/formatting", "textDocument/rangeFormatting"})
    server.onDocumentRequest<FormattingParams>(
        method, std::bind_front(formatting, std::ref(server)));
}

} // namespace llvmlsp
