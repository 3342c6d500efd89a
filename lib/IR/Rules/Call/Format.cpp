#include "Rules/Call/Format.h"

#include "llvm/ADT/StringSwitch.h"

namespace llvmlsp {

static std::optional<CType> integerOfLength(StringRef length,
                                            const CLibrary &library) {
  return llvm::StringSwitch<std::optional<CType>>(length)
      .Cases({"", "h", "hh"}, library.intType())
      .Case("l", library.longType())
      .Cases({"ll", "j", "q", "L"}, CType{CType::Integer, 64, "long long"})
      .Cases({"z", "t"}, library.sizeType())
      .Default(std::nullopt);
}

std::optional<SmallVector<FormatConversion>>
parseFormat(StringRef format, bool isScanf, const CLibrary &library) {
  const CType pointer = {CType::Pointer, library.sizeType().bits, "a pointer"};
  SmallVector<FormatConversion> conversions;
  for (StringRef start; !(start = format.substr(format.find('%'))).empty();) {
    auto take = [&](StringRef characters) {
      StringRef taken =
          format.take_while([&](char c) { return characters.contains(c); });
      format = format.drop_front(taken.size());
      return taken;
    };
    format = start.drop_front();
    StringRef options = take("-+ #'0123456789.*");
    StringRef length = take("hlLqjzt");
    if (format.empty())
      return std::nullopt;
    char letter = format.front();
    format = format.drop_front();
    if (isScanf && letter == '[')
      format = format.drop_front(format.starts_with("^"))
                   .substr(1)
                   .split(']')
                   .second;
    FormatConversion conversion = {start.drop_back(format.size()), pointer};

    if (letter == '%' || (isScanf ? options.contains('*') : letter == 'm'))
      continue;
    conversions.append(options.count('*'),
                       {conversion.spelling, library.intType()});
    if (!StringRef("diouxXcfFeEgGaAspn[").contains(letter))
      return std::nullopt;
    if (!isScanf && StringRef("diouxXc").contains(letter)) {
      std::optional<CType> type =
          integerOfLength(letter == 'c' ? "" : length, library);
      if (!type)
        return std::nullopt;
      conversion.type = *type;
      conversion.usedBits = (letter == 'c' && length.empty()) || length == "hh"
                                ? 8
                            : length == "h" ? 16
                                            : 0;
    } else if (!isScanf && StringRef("fFeEgGaA").contains(letter)) {
      conversion.type =
          length == "L"
              ? CType{CType::Float, 0, "long double"}
              : CType{CType::Float, library.triple.isArch16Bit() ? 0U : 64U,
                      "double"};
    }
    conversion.needsTerminator =
        !isScanf && letter == 's' && length.empty() && !options.contains('.');
    conversions.push_back(conversion);
  }
  return conversions;
}

} // namespace llvmlsp
