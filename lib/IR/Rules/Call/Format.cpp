#include "Rules/Call/Format.h"

#include "llvm/ADT/StringSwitch.h"

namespace llvmlsp {

std::optional<FormatFunction> asFormatFunction(mlir::LLVM::LLVMFuncOp function,
                                               const CLibrary &library) {
  // Headers redirect calls to variants, such as `__isoc23_vsscanf` and
  // `__printf_chk`.
  StringRef name = function.getName();
  for (StringRef prefix : {"__isoc99_", "__isoc23_", "__mingw_", "__small_"})
    name.consume_front(prefix);
  bool isFortified = name.consume_back("_chk");
  if (isFortified && !name.consume_front("__"))
    return std::nullopt;
  bool takesList = name.consume_front("v");
  std::optional<unsigned> index =
      llvm::StringSwitch<std::optional<unsigned>>(name)
          .Cases({"printf", "iprintf", "scanf"}, 0)
          .Cases({"fprintf", "fiprintf", "sprintf", "siprintf", "dprintf",
                  "asprintf", "syslog", "fscanf", "sscanf"},
                 1)
          .Case("snprintf", 2)
          .Default(std::nullopt);
  if (!index || !library.mayDefine(function))
    return std::nullopt;
  // A fortified function takes a flag, and the size of any buffer.
  if (isFortified)
    *index += name == "sprintf" || name == "snprintf" ? 2 : 1;
  if (function.isVarArg() == takesList ||
      function.getNumArguments() != *index + (takesList ? 2 : 1))
    return std::nullopt;
  return FormatFunction{*index, name.ends_with("scanf")};
}

/// Returns the type that `printf` reads for a conversion.
static std::optional<CType> printedType(char letter, StringRef length,
                                        const CTypes &types) {
  using Switch = llvm::StringSwitch<std::optional<CType>>;
  auto lowBitsOfInt = [&](unsigned bits) {
    CType type = types.intType();
    type.usedBits = bits;
    return type;
  };
  if (letter == 'c')
    return lowBitsOfInt(length.empty() ? 8 : 0);
  if (StringRef("fFeEgGaA").contains(letter))
    return Switch(length)
        .Cases({"", "l"}, types.doubleType())
        .Case("L", types.longDoubleType())
        .Default(std::nullopt);
  if (!StringRef("diouxX").contains(letter))
    return types.pointerType();
  return Switch(length)
      .Case("", types.intType())
      .Case("h", lowBitsOfInt(16))
      .Case("hh", lowBitsOfInt(8))
      .Case("l", types.longType())
      .Cases({"ll", "j", "q", "L"}, CType{CType::Integer, 64, "'long long'"})
      .Cases({"z", "t"}, types.sizeType())
      .Default(std::nullopt);
}

std::optional<SmallVector<FormatConversion>>
parseFormat(StringRef format, bool isScanf, const CTypes &types) {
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
    StringRef spelling = start.drop_back(format.size());

    if (letter == '%' || (isScanf && options.contains('*')))
      continue;
    conversions.append(options.count('*'), {spelling, types.intType()});
    if (!isScanf && letter == 'm')
      continue;
    std::optional<CType> type =
        isScanf ? types.pointerType() : printedType(letter, length, types);
    bool isKnown = StringRef("diouxXcfFeEgGaAspn").contains(letter) ||
                   (isScanf && letter == '[');
    if (!type || !isKnown)
      return std::nullopt;
    conversions.push_back({spelling, *type,
                           /*needsTerminator=*/!isScanf && letter == 's' &&
                               length.empty() && !options.contains('.')});
  }
  return conversions;
}

size_t assignArguments(llvm::MutableArrayRef<FormatConversion> conversions,
                       Call call, const CTypes &types) {
  SmallVector<CType> passed(call.callee.getNumArguments());
  for (FormatConversion &conversion : conversions) {
    types.appendAsPassed(conversion.type,
                         mlir::TypeRange(call.op.getArgOperands()), passed);
    conversion.type = passed.back();
    conversion.index = passed.size() - 1;
  }
  return passed.size();
}

} // namespace llvmlsp
