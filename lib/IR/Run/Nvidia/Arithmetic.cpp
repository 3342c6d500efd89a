// Arithmetic on floats. An approximate operation gives the rounded true value.

#include "Run/Nvidia/Floats.h"
#include "Run/Nvidia/Nvidia.h"

#include "llvm/ADT/StringSwitch.h"

#include <cmath>

namespace llvmlsp::run {

using namespace llvm;

namespace {

LaneFunction findApproximation(StringRef name) {
  if (name == "div")
    return [](const Lanes &lanes) {
      // The instruction multiplies by a reciprocal, which is 0 if it would be
      // subnormal.
      double left = doubleIn(lanes.in[0]), right = doubleIn(lanes.in[1]);
      setNearest(lanes.out[0], std::abs(right) > 0x1p126
                                   ? left * std::copysign(0.0, right)
                                   : left / right);
    };
  auto *function =
      StringSwitch<double (*)(double)>(name)
          .Case("ex2", [](double x) { return std::exp2(x); })
          .Case("lg2", [](double x) { return std::log2(x); })
          .Case("sin", [](double x) { return std::sin(x); })
          .Case("cos", [](double x) { return std::cos(x); })
          .Case("rcp", [](double x) { return 1 / x; })
          .Case("sqrt", [](double x) { return std::sqrt(x); })
          .Case("rsqrt",
                [](double x) { return static_cast<double>(1 / sqrtl(x)); })
          .Default(nullptr);
  if (!function)
    return nullptr;
  return [function](const Lanes &lanes) {
    setNearest(lanes.out[0], function(doubleIn(lanes.in[0])));
  };
}

void takeSquareRoot(RoundingMode mode, const Lanes &lanes) {
  setNearest(lanes.out[0], std::sqrt(doubleIn(lanes.in[0])));
  APFloat root = lanes.out[0].real();
  if (mode == RoundingMode::NearestTiesToEven || !root.isFiniteNonZero())
    return;
  // The square is exact in quadruple precision.
  APFloat wide = root, operand = lanes.real(0);
  bool isLossy = false;
  wide.convert(APFloat::IEEEquad(), mode, &isLossy);
  operand.convert(APFloat::IEEEquad(), mode, &isLossy);
  bool isUpward = mode == RoundingMode::TowardPositive;
  if (isUpward ? wide * wide < operand : wide * wide > operand)
    root.next(/*nextDown=*/!isUpward);
  lanes.give(root);
}

LaneFunction findRoundedOperation(StringRef name, RoundingMode mode) {
  if (name == "sqrt")
    return std::bind_front(takeSquareRoot, mode);
  if (name == "fma")
    return [mode](const Lanes &lanes) {
      APFloat value = lanes.real(0);
      value.fusedMultiplyAdd(lanes.real(1), lanes.real(2), mode);
      lanes.give(value);
    };
  if (name == "rcp")
    return [mode](const Lanes &lanes) {
      APFloat value = APFloat::getOne(lanes.real(0).getSemantics());
      value.divide(lanes.real(0), mode);
      lanes.give(value);
    };
  using Method = APFloat::opStatus (APFloat::*)(const APFloat &, RoundingMode);
  Method method = StringSwitch<Method>(name)
                      .Case("add", &APFloat::add)
                      .Case("sub", &APFloat::subtract)
                      .Case("mul", &APFloat::multiply)
                      .Case("div", &APFloat::divide)
                      .Default(nullptr);
  if (!method)
    return nullptr;
  return [method, mode](const Lanes &lanes) {
    APFloat value = lanes.real(0);
    (value.*method)(lanes.real(1), mode);
    lanes.give(value);
  };
}

LaneFunction findFloatOperation(StringRef name, Opcode &opcode) {
  if (opcode.take("approx"))
    return findApproximation(name);
  if (name == "div" && opcode.take("full"))
    return [](const Lanes &lanes) {
      setNearest(lanes.out[0], doubleIn(lanes.in[0]) / doubleIn(lanes.in[1]));
    };
  if (name == "fmin" || name == "fmax")
    return extremumLanes({.isMaximum = name == "fmax",
                          .keepsNaN = opcode.take("nan"),
                          .isOfMagnitudes = opcode.take("abs"),
                          .xorsSigns = opcode.take("xorsign")});
  if (name == "floor" || name == "ceil" || name == "trunc" || name == "fabs")
    return findMathsLanes(name);
  if (name == "round")
    return findMathsLanes("roundeven");
  if (name == "neg")
    return [](const Lanes &lanes) { lanes.give(-lanes.real(0)); };
  if (name == "saturate")
    return [](const Lanes &lanes) { lanes.give(lanes.real(0)); };
  return findRoundedOperation(name, takeRounding(opcode));
}

LaneFunction withoutSubnormals(LaneFunction function) {
  return [function = std::move(function)](const Lanes &lanes) {
    std::array<Cell, 3> cells;
    SmallVector<Datum, 3> in;
    for (auto [operand, cell] : zip(lanes.in, cells)) {
      in.push_back({operand.shape, &cell});
      in.back().set(flushed(operand.real()));
    }
    function({lanes.machine, in, lanes.out});
    lanes.give(flushed(lanes.out[0].real()));
  };
}

} // namespace

Builtin findNvidiaArithmetic(Opcode &opcode) {
  if (!opcode.declaration.getReturnType()->isFPOrFPVectorTy())
    return nullptr;
  std::string name = opcode.takeWord();
  opcode.ignore({"f", "d", "f16", "f16x2", "bf16", "bf16x2"});
  LaneFunction function = findFloatOperation(name, opcode);
  if (!function)
    return nullptr;
  if (opcode.take("ftz"))
    function = withoutSubnormals(std::move(function));
  bool saturates = name == "saturate" || opcode.take("sat"),
       rectifies = opcode.take("relu"),
       keepsPayload = opcode.result == 'd' || name == "fabs" || name == "neg";
  return laneWise([=](const Lanes &lanes) {
    function(lanes);
    Datum result = lanes.out[0];
    double value = doubleIn(result);
    if (saturates)
      setNearest(result, value > 0 ? std::min(value, 1.0) : 0);
    else if (std::isnan(value) && !keepsPayload)
      result.set(canonicalNaN(result.shape->type->getFltSemantics()));
    else if (rectifies && value <= 0)
      result.set(0);
  });
}

} // namespace llvmlsp::run
