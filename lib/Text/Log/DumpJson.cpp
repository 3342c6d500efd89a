#include "Log/DumpJson.h"

#include "Base/Printable.h"

namespace llvmlsp {

static llvm::json::Value orNull(StringRef text) {
  return text.empty() ? nullptr : llvm::json::Value(jsonText(text));
}

void writeDump(llvm::json::OStream &out, const Log &log, const Dump &dump) {
  const DumpHeader &header = dump.header;
  out.attribute("number", dump.number);
  out.attribute("file", jsonText(log[dump.part].name));
  out.attribute("line", dump.line + 1);
  out.attribute("pass", jsonText(header.pass));
  out.attribute("name", jsonText(header.name));
  out.attribute("when", header.when == DumpHeader::Before ? "before" : "after");
  out.attribute("symbol", orNull(header.symbol));
  out.attribute("failed", header.hasFailed);
  out.attribute("changed", dump.update.isChanged);
  out.attribute("changedBy", orNull(dump.changedBy));
  out.attributeArray("suspects", [&] {
    for (const std::string &pass : dump.suspects)
      out.value(jsonText(pass));
  });
  out.attribute("shownIn", llvm::json::Array(dump.shownIn));
  out.attribute("cutShort", dump.update.isCutShort);
}

} // namespace llvmlsp
