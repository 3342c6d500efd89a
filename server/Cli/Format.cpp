#include "Cli/Format.h"

#include "Cli/Options.h"

namespace llvmlsp {

namespace cl = llvm::cl;

FormatOption::FormatOption(cl::SubCommand &command)
    : name("format", cl::desc("How to print diagnostics"), cl::init(Name::Text),
           cl::values(
               clEnumValN(Name::Text, "text", "as clang does (the default)"),
               clEnumValN(Name::Json, "json", "one JSON object"),
               clEnumValN(Name::Sarif, "sarif", "SARIF 2.1.0")),
           cl::sub(command), cl::cat(optionCategory())) {}

std::unique_ptr<Format> FormatOption::make(llvm::raw_ostream &out) const {
  constexpr std::array kMakers = {makeTextFormat, makeJsonFormat,
                                  makeSarifFormat};
  return kMakers[llvm::to_underlying(name.getValue())](out);
}

} // namespace llvmlsp
