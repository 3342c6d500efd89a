#include "Translate/Emit.h"
#include "Translate/LineTable.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/Target/TargetMachine.h"

namespace llvmlsp {
namespace {

/// The labels that debug information asks for, such as `.Ltmp3`, and that no
/// other line mentions.
llvm::StringSet<> idleLabels(StringRef text, StringRef privatePrefix) {
  llvm::StringSet<> defined, mentioned;
  for (StringRef kind : {"tmp", "func_begin"}) {
    std::string stem = (privatePrefix + kind).str();
    for (size_t at = text.find(stem); at != StringRef::npos;
         at = text.find(stem, at + 1)) {
      StringRef rest = text.substr(at + stem.size()).drop_while(llvm::isDigit);
      StringRef label = text.drop_back(rest.size()).substr(at);
      (rest.starts_with(":") ? defined : mentioned).insert(label);
    }
  }
  for (StringRef label : mentioned.keys())
    defined.erase(label);
  return defined;
}

} // namespace

Listing printAssembly(StringRef text, const llvm::Module &module,
                      const llvm::TargetMachine &machine,
                      const Sources &sources, const LineTable &lines) {
  const llvm::MCAsmInfo &syntax = *machine.getMCAsmInfo();
  llvm::StringSet<> idle = idleLabels(text, syntax.getPrivateLabelPrefix());

  Listing listing;
  std::optional<Range> current;
  for (StringRef line : llvm::split(text.rtrim('\n'), '\n')) {
    auto [word, rest] = llvm::getToken(line);
    StringRef label = word.ends_with(":") ? word.drop_back() : "";
    if (word == ".loc") {
      // .loc FILE LINE COLUMN
      auto [lineField, afterLine] = llvm::getToken(llvm::getToken(rest).second);
      unsigned number = 0, column = 0;
      current = llvm::to_integer(lineField, number) &&
                        llvm::to_integer(
                            llvm::getToken(afterLine).first.rtrim(','), column)
                    ? lines.sourceAt(number, column)
                    : std::nullopt;
    }
    bool isFileNumber = word == ".file" && !rest.ltrim().starts_with("\"");
    bool isDebugFrame =
        word == ".cfi_sections" && rest.trim() == ".debug_frame";
    if (lines.isMadeUp() && (word == ".loc" || isFileNumber || isDebugFrame ||
                             idle.contains(label)))
      continue;

    Range target = Range::sized(listing.text.size(), line.size());
    listing.text += line;
    listing.text += '\n';
    if (char prefix = module.getDataLayout().getGlobalPrefix())
      label.consume_front(StringRef(&prefix, 1));
    if (auto global = sources.globals.find(label.trim('"'));
        global != sources.globals.end()) {
      listing.map(global->second, target);
      current = std::nullopt;
    } else if (current && !word.empty() && !word.ends_with(":") &&
               !word.starts_with(".") &&
               !word.starts_with(syntax.getCommentString())) {
      listing.map(*current, target);
    }
  }
  return listing;
}

} // namespace llvmlsp
