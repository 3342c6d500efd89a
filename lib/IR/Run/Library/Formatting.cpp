#include "Run/Library/Formatting.h"

#include "Base/Limits.h"
#include "Run/Intrinsics/Variadic.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

/// One `%...` of a format.
struct Directive {
  StringRef text;
  std::string flags = {};
  std::optional<int64_t> width = {}, precision = {};
  StringRef length = {};
  char letter = 0;

  /// Returns the directive for the host's types, with this length and letter.
  std::string respelt(const Twine &ending) const {
    return ("%" + flags + (width ? itostr(*width) : "") +
            (precision ? "." + itostr(*precision) : "") + ending)
        .str();
  }
  std::string padded(StringRef value) const {
    std::string gap(std::max<int64_t>(width.value_or(0) - value.size(), 0),
                    ' ');
    return StringRef(flags).contains('-') ? value.str() + gap
                                          : gap + value.str();
  }
};

class Formatter {
public:
  Formatter(const LibraryCall &call, size_t index, bool isList)
      : call(call), machine(call.machine), types(call.cTypes()),
        rest(call.string(index)), next(index + 1) {
    if (isList)
      cursor = cursorOfPassedList(call.arguments[next].cell(), machine);
  }

  Formatter(const LibraryCall &call, StringRef format,
            function_ref<void(Datum)> supply)
      : call(call), machine(call.machine), types(call.cTypes()), rest(format),
        next(call.arguments.size()), supply(supply) {}

  Printed run() &&;

private:
  Directive read();
  std::optional<int64_t> readCount(const Directive &directive);
  /// Only the low `usedBits` of an integer need to have been passed.
  HeldDatum take(const Shape &wanted, const Directive &directive,
                 unsigned usedBits = 0);
  unsigned bitsOf(StringRef length) const;
  std::string integer(const Directive &directive);
  void addReal(const Directive &directive, Printed &printed);
  std::string string(const Directive &directive);

  const LibraryCall &call;
  Machine &machine;
  const CTypes types;
  StringRef rest;
  size_t next;
  std::optional<Cell> cursor;
  function_ref<void(Datum)> supply;
};

HeldDatum Formatter::take(const Shape &wanted, const Directive &directive,
                          unsigned usedBits) {
  HeldDatum held(wanted);
  if (supply) {
    supply(held.get());
  } else if (cursor) {
    takeAtCursor(*cursor, held.get(), machine);
  } else if (next < call.arguments.size() &&
             call.arguments[next].shape->kind == Shape::Pointer &&
             isPassedByAddress(wanted, /*isByval=*/false, machine)) {
    call.memory.load(call.pointer(next++), held.get());
  } else {
    if (next == call.arguments.size())
      machine.fault(Code::FormatMismatch,
                    "there is no argument left for '" + directive.text + "'");
    Datum given = call.arguments[next++];
    const Shape &shape = *given.shape;
    // An integer or a pointer fills a register, of which the low bits are read.
    bool fitsRegister =
        wanted.kind != Shape::Float &&
        (shape.kind == Shape::Integer || shape.kind == Shape::Pointer) &&
        shape.bits >= (usedBits ? usedBits : wanted.bits) &&
        shape.bits <= std::max<uint64_t>(wanted.bits,
                                         machine.layout.getPointerSizeInBits());
    if (&shape != &wanted && !fitsRegister)
      machine.fault(
          Code::FormatMismatch,
          "'" + directive.text + "' takes " + wanted.elementType().name +
              ", but argument " + Twine(next - 1) + " is " +
              (shape.isScalar() ? shape.elementType().name : "no scalar"));
    held = HeldDatum(given);
  }
  machine.requireDefined(held.get().taint(),
                         "the value that '" + directive.text + "' prints");
  return held;
}

std::optional<int64_t> Formatter::readCount(const Directive &directive) {
  int64_t count = 0;
  if (rest.consume_front("*"))
    count = static_cast<int32_t>(
        take(machine.integerShape(types.intType().bits), directive)
            .get()
            .signExtended());
  else if (rest.empty() || !isDigit(rest.front()) ||
           rest.consumeInteger(10, count))
    return std::nullopt;
  if (std::abs(count) > static_cast<int64_t>(limits::kRunOutputBytes))
    machine.limit("'" + directive.text + "' would print more than a run may");
  return count;
}

Directive Formatter::read() {
  Directive directive = {rest.take_front(
      1 + rest.drop_front().find_first_not_of("-+ #0'123456789.*$hlLqjzt") +
      1)};
  rest = rest.drop_front();
  directive.flags = rest.take_while(
      [](char each) { return StringRef("-+ #0'").contains(each); });
  rest = rest.drop_front(directive.flags.size());
  directive.width = readCount(directive);
  if (directive.width && *directive.width < 0) {
    directive.flags += '-';
    directive.width = -*directive.width;
  }
  if (rest.consume_front("."))
    if (int64_t precision = readCount(directive).value_or(0); precision >= 0)
      directive.precision = precision;
  directive.length = rest.take_front(rest.find_first_not_of("hlLqjzt"));
  rest = rest.drop_front(directive.length.size());
  directive.letter = rest.empty() ? '\0' : rest.front();
  rest = rest.substr(1);
  return directive;
}

unsigned Formatter::bitsOf(StringRef length) const {
  return StringSwitch<unsigned>(length)
      .Case("", types.intType().bits)
      .Case("hh", 8)
      .Case("h", 16)
      .Case("l", types.longType().bits)
      .Cases({"z", "t"}, types.pointerBits)
      .Default(64);
}

std::string Formatter::integer(const Directive &directive) {
  unsigned bits = bitsOf(directive.length);
  uint64_t value =
      take(machine.integerShape(std::max(bits, types.intType().bits)),
           directive, bits)
          .get()
          .zeroExtended();
  bool isSigned = directive.letter == 'd' || directive.letter == 'i';
  return hostFormat(directive.respelt("ll" + Twine(directive.letter)),
                    static_cast<long long>(
                        isSigned ? SignExtend64(value, bits)
                                 : value & maskTrailingOnes<uint64_t>(bits)));
}

void Formatter::addReal(const Directive &directive, Printed &printed) {
  LLVMContext &context = machine.module.getContext();
  unsigned bits = directive.length == "L" ? types.longDoubleType().bits : 64;
  Type *type = bits == 64   ? Type::getDoubleTy(context)
               : bits == 80 ? Type::getX86_FP80Ty(context)
                            : Type::getFP128Ty(context);
  if (bits == 128 && !cursor && next < call.arguments.size() &&
      call.arguments[next].shape->type->isPPC_FP128Ty())
    type = call.arguments[next].shape->type;
  APFloat value = take(machine.shapes.of(type), directive).get().real();
  // C widens a narrower float to pass it.
  if (const auto *widened =
          cursor || supply || !call.instruction
              ? nullptr
              : dyn_cast<FPExtInst>(call.instruction->getArgOperand(next - 1)))
    type = widened->getSrcTy();
  if (bits == 64)
    return printed.addFloat(
        hostFormat(directive.respelt(Twine(directive.letter)),
                   value.convertToDouble()),
        value.convertToDouble(), type->getFltSemantics());
  std::array<char, 64> exact = {};
  value.convertToHexString(exact.data(), /*HexDigits=*/0, /*UpperCase=*/false,
                           APFloat::rmNearestTiesToEven);
  printed.text += hostFormat(directive.respelt("L" + Twine(directive.letter)),
                             std::strtold(exact.data(), nullptr));
}

std::string Formatter::string(const Directive &directive) {
  return directive.padded(
      call.memory.stringAt(take(machine.pointerShape(), directive).get().cell(),
                           directive.precision.value_or(-1)));
}

Printed Formatter::run() && {
  Printed formatted;
  for (std::string &text = formatted.text;;) {
    text += rest.take_front(rest.find('%'));
    rest = rest.substr(rest.find('%'));
    if (rest.empty()) {
      constexpr uint64_t kStepsPerByte = 4;
      machine.spend(text.size() * kStepsPerByte);
      return formatted;
    }
    Directive directive = read();
    char letter = directive.letter;
    if (letter == '%') {
      text += '%';
    } else if (StringRef("diouxX").contains(letter)) {
      text += integer(directive);
    } else if (StringRef("fFeEgGaA").contains(letter)) {
      addReal(directive, formatted);
    } else if (letter == 's' && directive.length.empty()) {
      text += string(directive);
    } else if (letter == 'c' && directive.length.empty()) {
      text += directive.padded(std::string(
          1, static_cast<char>(
                 take(machine.integerShape(types.intType().bits), directive, 8)
                     .get()
                     .zeroExtended())));
    } else if (letter == 'p') {
      uint64_t address =
          take(machine.pointerShape(), directive).get().zeroExtended();
      std::string shown = directive.padded(
          address ? "0x" + utohexstr(address, /*LowerCase=*/true) : "(nil)");
      if (address)
        formatted.addPlace(shown);
      else
        text += shown;
    } else {
      machine.unsupported("the conversion '" + directive.text +
                          "' cannot be run");
    }
  }
}

} // namespace

Printed formatArguments(const LibraryCall &call, size_t index, bool isList) {
  return Formatter(call, index, isList).run();
}

Printed formatValues(const LibraryCall &call, StringRef format,
                     function_ref<void(Datum)> supply) {
  return Formatter(call, format, supply).run();
}

} // namespace llvmlsp::run
