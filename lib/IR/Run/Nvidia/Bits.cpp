// Operations on integers and their bits.

#include "Run/Intrinsics/Lanes.h"
#include "Run/Nvidia/Nvidia.h"

#include "llvm/ADT/StringSwitch.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

/// Returns which of the operands' 8 bytes goes to byte `at`, plus 8 if only its
/// sign does.
using BytePicker = uint64_t (*)(uint64_t selector, uint64_t at);

BytePicker bytePickerOf(StringRef mode) {
  return StringSwitch<BytePicker>(mode)
      .Case("", [](uint64_t s, uint64_t at) { return s >> 4 * at & 15; })
      .Case("f4e", [](uint64_t s, uint64_t at) { return s % 4 + at; })
      .Case("b4e", [](uint64_t s, uint64_t at) { return (s % 4 - at) % 8; })
      .Case("rc8", [](uint64_t s, uint64_t) { return s % 4; })
      .Case("ecl", [](uint64_t s, uint64_t at) { return std::max(s % 4, at); })
      .Case("ecr", [](uint64_t s, uint64_t at) { return std::min(s % 4, at); })
      .Case("rc16", [](uint64_t s, uint64_t at) { return s % 2 * 2 + at % 2; })
      .Default(nullptr);
}

/// Only the bytes that are picked pass their taints on.
void permuteBytes(BytePicker pick, const BuiltinCall &call) {
  Taints &taints = call.machine.taints;
  Datum selector = call.arguments.back();
  if (selector.taint())
    return call.result.spoil(taints.worstOf(selector));
  uint64_t bits = 0, badBits = 0;
  SmallVector<Datum, 4> tainted;
  for (unsigned at : seq(4U)) {
    uint64_t choice = pick(selector.zeroExtended(), at);
    Datum source = call.arguments[choice / 4 % 2];
    auto moved = [&](uint64_t word) {
      uint64_t byte = word >> 8 * (choice % 4) & 0xFF;
      return (choice < 8 ? byte : byte / 128 * 0xFF) << 8 * at;
    };
    bits |= moved(source.zeroExtended());
    if (uint64_t bad = moved(taints.badBits(source.cell().taint))) {
      badBits |= bad;
      tainted.push_back(source);
    }
  }
  TaintId taint = settled(taints.worstOf(tainted));
  if (taints.isPoison(taint))
    return call.result.spoil(taint);
  call.result.cell() = {bits & ~badBits, 0,
                        taint ? taints.limitedTo(taint, badBits) : 0};
}

/// The second operand has four bytes. With halves in the first, a flag says
/// which two of them count.
LaneFunction dotProductOf(unsigned terms, bool isLeftSigned,
                          bool isRightSigned) {
  return [=](const Lanes &lanes) {
    auto field = [&](size_t operand, unsigned width, unsigned index,
                     bool isSigned) {
      APInt bits = lanes.integer(operand).extractBits(width, width * index);
      return isSigned ? bits.sext(32) : bits.zext(32);
    };
    unsigned first = terms == 2 && lanes.in[2].zeroExtended() ? 2 : 0;
    APInt sum = lanes.in.back().integer();
    for (unsigned term : seq(terms))
      sum += field(0, 32 / terms, term, isLeftSigned) *
             field(1, 8, first + term, isRightSigned);
    lanes.give(sum);
  };
}

LaneFunction findIntegerProduct(StringRef name, Opcode &opcode) {
  bool isSigned = !opcode.takeWord().starts_with('u');
  if (name == "idp4a" || name == "idp2a")
    return dotProductOf(name == "idp4a" ? 4 : 2, isSigned,
                        opcode.takeWord() == "s");
  if (name == "mulhi")
    return [isSigned](const Lanes &lanes) {
      lanes.give((isSigned ? APIntOps::mulhs : APIntOps::mulhu)(
          lanes.integer(0), lanes.integer(1)));
    };
  if (name == "mul24")
    return [isSigned](const Lanes &lanes) {
      auto factor = [&](size_t index) {
        APInt low = lanes.integer(index).trunc(24);
        return isSigned ? low.sext(32) : low.zext(32);
      };
      lanes.give(factor(0) * factor(1));
    };
  if (name == "sad")
    return [isSigned](const Lanes &lanes) {
      APInt left = lanes.integer(0), right = lanes.integer(1);
      lanes.give(lanes.integer(2) + (isSigned ? APIntOps::abds(left, right)
                                              : APIntOps::abdu(left, right)));
    };
  return nullptr;
}

/// A count of bits is cut to the width, or wraps around there.
LaneFunction findBitField(StringRef name, bool clamps) {
  auto count = [clamps](const Lanes &lanes, size_t index) -> unsigned {
    uint64_t bits = lanes.in[index].zeroExtended(),
             width = lanes.out[0].width();
    return clamps ? std::min(bits, width) : bits % width;
  };
  if (name == "fshl" || name == "fshr")
    return [count, isLeft = name == "fshl"](const Lanes &lanes) {
      unsigned width = lanes.out[0].width(), shift = count(lanes, 2);
      lanes.give(lanes.integer(0)
                     .concat(lanes.integer(1))
                     .extractBits(width, isLeft ? width - shift : shift));
    };
  if (name == "bmsk")
    return [count](const Lanes &lanes) {
      lanes.give(maskTrailingOnes<uint64_t>(count(lanes, 1))
                 << count(lanes, 0));
    };
  if (name == "sext" || name == "zext")
    return [count, isSigned = name == "sext"](const Lanes &lanes) {
      unsigned width = count(lanes, 1);
      uint64_t low =
          lanes.in[0].zeroExtended() & maskTrailingOnes<uint64_t>(width);
      lanes.give(isSigned && width ? SignExtend64(low, width) : low);
    };
  return nullptr;
}

/// With its flag, it gives the shift that would bring that bit to the top.
void findLeadingBit(bool isSigned, const Lanes &lanes) {
  APInt value = lanes.integer(0);
  if (isSigned && value.isNegative())
    value.flipAllBits();
  lanes.give(value.isZero()               ? ~0U
             : lanes.in[1].zeroExtended() ? value.countl_zero()
                                          : value.logBase2());
}

LaneFunction findBitLanes(Opcode &opcode) {
  if (opcode.takeFront("lohi.i2d"))
    return [](const Lanes &lanes) {
      lanes.give(lanes.integer(1).concat(lanes.integer(0)));
    };
  if (bool isHigh = opcode.takeFront("d2i.hi");
      isHigh || opcode.takeFront("d2i.lo"))
    return [isHigh](const Lanes &lanes) {
      lanes.give(lanes.in[0].zeroExtended() >> (isHigh ? 32 : 0));
    };
  std::string name = opcode.takeWord();
  if (name == "flo")
    return std::bind_front(findLeadingBit, opcode.takeWord() == "s");
  if (bool clamps = opcode.take("clamp"); clamps || opcode.take("wrap"))
    return findBitField(name, clamps);
  return findIntegerProduct(name, opcode);
}

} // namespace

LaneFunction findIntegerStep(StringRef name) {
  if (unsigned binary = StringSwitch<unsigned>(name)
                            .Case("add", Instruction::Add)
                            .Case("and", Instruction::And)
                            .Case("or", Instruction::Or)
                            .Case("xor", Instruction::Xor)
                            .Default(0))
    return lanesOfBinary(binary);
  return findIntegerLanes(StringSwitch<Intrinsic::ID>(name)
                              .Case("min", Intrinsic::smin)
                              .Case("max", Intrinsic::smax)
                              .Case("umin", Intrinsic::umin)
                              .Case("umax", Intrinsic::umax)
                              .Default(Intrinsic::not_intrinsic));
}

Builtin findNvidiaBitOperation(Opcode &opcode) {
  if (opcode.takeFront("prmt")) {
    BytePicker pick = bytePickerOf(opcode.takeWord());
    return pick ? Builtin(std::bind_front(permuteBytes, pick)) : nullptr;
  }
  LaneFunction function = findBitLanes(opcode);
  return function ? laneWise(std::move(function)) : nullptr;
}

} // namespace llvmlsp::run
