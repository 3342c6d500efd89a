// The functions of libdevice, except those that it has in common with C.

#include "Run/Nvidia/Libdevice.h"

#include "Run/Nvidia/Floats.h"
#include "Run/Nvidia/Nvidia.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

#include <cmath>
#include <numbers>

namespace llvmlsp::run {

using namespace llvm;

namespace {

using Wide = long double;
using RealFunction = std::function<Wide(ArrayRef<Wide>)>;
constexpr Wide kWidePi = std::numbers::pi_v<Wide>,
               kRootOfTwo = std::numbers::sqrt2_v<Wide>;

/// Returns the first `double` from 0 up to `limit` of which `isPast` holds.
double firstPast(double limit, function_ref<bool(Wide)> isPast) {
  uint64_t low = 0, high = std::bit_cast<uint64_t>(limit);
  while (low < high) {
    uint64_t middle = low + (high - low) / 2;
    if (isPast(std::bit_cast<double>(middle)))
      high = middle;
    else
      low = middle + 1;
  }
  return std::bit_cast<double>(low);
}

Wide inverseErfc(Wide y);

Wide inverseErf(Wide y) {
  Wide size = std::abs(y);
  return std::copysign(
      size <= 0.5 ? firstPast(1, [&](Wide x) { return std::erf(x) >= size; })
                  : inverseErfc(1 - size),
      y);
}

Wide inverseErfc(Wide y) {
  if (std::isnan(y) || y <= 0)
    return y == 0 ? INFINITY : NAN;
  return y >= 0.5 ? inverseErf(1 - y)
                  : firstPast(28, [&](Wide x) { return std::erfc(x) <= y; });
}

Wide scaledErfc(Wide x) {
  if (std::isnan(x) || x < 20)
    return std::exp(x * x) * std::erfc(x);
  // The asymptotic series is exact enough from there on.
  Wide sum = 1, term = 1;
  for (int k = 1; k < 12; ++k) {
    term *= (0.5L - k) / (x * x);
    sum += term;
  }
  return sum * std::numbers::inv_sqrtpi_v<Wide> / x;
}

/// The order is 0 or 1.
Wide modifiedBessel(int order, Wide x) {
  Wide term = order ? x / 2 : 1, sum = term;
  for (int k = 1; std::isfinite(sum) && std::abs(term) > std::abs(sum) * 1e-20;
       ++k) {
    term *= x * x / 4 / k / (k + order);
    sum += term;
  }
  return sum;
}

Wide sineOfPiTimes(Wide x) {
  Wide rest = std::remainder(x, 2.0L);
  if (std::abs(rest) > 0.5)
    rest = std::copysign(1.0L, rest) - rest;
  return rest == 0 ? std::copysign(0.0L, x) : std::sin(kWidePi * rest);
}

Wide lengthOfVector(ArrayRef<Wide> parts) {
  Wide length = 0;
  for (Wide part : parts)
    length = std::hypot(length, part);
  return length;
}

struct DeviceFunction {
  /// The result and the parameters, in the letters of `Opcode`.
  std::string signature;
  /// A function is either an intrinsic by another name, or has `lanes`.
  std::string intrinsic;
  LaneFunction lanes;
};

class DeviceFunctions {
public:
  DeviceFunctions() {
    addRounded();
    addAliases();
    addIntegers();
    addClasses();
    addSpecial();
  }

  StringMap<DeviceFunction> byName;

private:
  void alias(const Twine &name, const Twine &signature, const Twine &other) {
    byName[name.str()] = {signature.str(), other.str(), nullptr};
  }
  void add(const Twine &name, const Twine &signature, LaneFunction lanes) {
    byName[name.str()] = {signature.str(), "", std::move(lanes)};
  }
  /// Adds a function on `double`, and that with an `f` on `float`.
  void addReal(StringRef name, StringRef signature,
               const RealFunction &function);

  void addRounded();
  void addAliases();
  void addIntegers();
  void addClasses();
  void addSpecial();
};

void DeviceFunctions::addReal(StringRef name, StringRef signature,
                              const RealFunction &function) {
  LaneFunction lanes = [function](const Lanes &lanes) {
    SmallVector<Wide, 4> in;
    for (Datum operand : lanes.in)
      in.push_back(operand.shape->kind == Shape::Float
                       ? doubleIn(operand)
                       : static_cast<double>(operand.signExtended()));
    setNearest(lanes.out[0], static_cast<double>(function(in)));
  };
  add(name, signature, lanes);
  std::string single = signature.str();
  std::ranges::replace(single, 'd', 'f');
  add(name + "f", single, lanes);
}

void DeviceFunctions::addRounded() {
  struct Format {
    StringRef name, inIntrinsic, letter;
  };
  constexpr Format kReals[] = {{"float", "f", "f"}, {"double", "d", "d"}},
                   kIntegers[] = {{"int", "i", "i"},
                                  {"uint", "ui", "i"},
                                  {"ll", "ll", "l"},
                                  {"ull", "ull", "l"}};
  constexpr std::pair<StringRef, StringRef> kRoundings[] = {
      {"_rn", ".rn"}, {"_rz", ".rz"}, {"_rd", ".rm"}, {"_ru", ".rp"}};
  for (auto [suffix, rounding] : kRoundings) {
    auto convert = [&](const Format &from, const Format &to) {
      alias(from.name + "2" + to.name + suffix, to.letter + from.letter,
            from.inIntrinsic + "2" + to.inIntrinsic + rounding);
    };
    convert(kReals[1], kReals[0]);
    for (const Format &real : kReals) {
      for (const Format &integer : kIntegers) {
        convert(real, integer);
        convert(integer, real);
      }
      char letter = real.letter.front();
      for (StringRef name : {"add", "sub", "mul", "div"})
        alias(real.letter + name + suffix, std::string(3, letter),
              name + rounding);
      for (StringRef name : {"rcp", "sqrt"})
        alias(real.letter + name + suffix, std::string(2, letter),
              name + rounding);
      alias((letter == 'f' ? "fmaf" : "fma") + suffix, std::string(4, letter),
            "fma" + rounding);
    }
  }
}

void DeviceFunctions::addAliases() {
  alias("mulhi", "iii", "mulhi.i");
  alias("umulhi", "iii", "mulhi.ui");
  alias("mul64hi", "lll", "mulhi.ll");
  alias("umul64hi", "lll", "mulhi.ull");
  alias("mul24", "iii", "mul24.i");
  alias("umul24", "iii", "mul24.ui");
  alias("sad", "iiii", "sad.i");
  alias("usad", "iiii", "sad.ui");
  alias("saturatef", "ff", "saturate");
  alias("fast_fdividef", "fff", "div.approx");
  alias("frsqrt_rn", "ff", "rsqrt.approx");
  alias("rsqrtf", "ff", "rsqrt.approx");
  alias("rsqrt", "dd", "rsqrt.approx");
  alias("rcp64h", "dd", "rcp.approx.ftz");
  alias("llrintf", "lf", "f2ll.rn");
  alias("llrint", "ld", "d2ll.rn");
  alias("float2half_rn", "sf", "f2h.rn");
  alias("half2float", "fs", "h2f");
  alias("double2hiint", "id", "d2i.hi");
  alias("double2loint", "id", "d2i.lo");
}

void DeviceFunctions::addIntegers() {
  for (auto [size, letter] : {std::pair("", 'i'), std::pair("ll", 'l')}) {
    std::string counts = {'i', letter};
    add(Twine("popc") + size, counts,
        [](const Lanes &lanes) { lanes.give(lanes.integer(0).popcount()); });
    add(Twine("clz") + size, counts,
        [](const Lanes &lanes) { lanes.give(lanes.integer(0).countl_zero()); });
    add(Twine("ffs") + size, counts, [](const Lanes &lanes) {
      APInt value = lanes.integer(0);
      lanes.give(value.isZero() ? 0 : value.countr_zero() + 1);
    });
    add(Twine("brev") + size, std::string(2, letter),
        findIntegerLanes(Intrinsic::bitreverse));
    for (StringRef sign : {"", "u"})
      for (StringRef name : {"min", "max"})
        add(sign + size + name, std::string(3, letter),
            findIntegerStep((sign + name).str()));
  }
  for (auto [name, average] : {std::pair("hadd", &APIntOps::avgFloorS),
                               std::pair("rhadd", &APIntOps::avgCeilS),
                               std::pair("uhadd", &APIntOps::avgFloorU),
                               std::pair("urhadd", &APIntOps::avgCeilU)})
    add(name, "iii", [average](const Lanes &lanes) {
      lanes.give(average(lanes.integer(0), lanes.integer(1)));
    });
  add("byte_perm", "iiii", [](const Lanes &lanes) {
    APInt bytes = lanes.integer(1).concat(lanes.integer(0)), picked(32, 0);
    for (unsigned at : seq(4U))
      picked.insertBits(
          bytes.extractBits(8, 8 * (lanes.in[2].zeroExtended() >> 4 * at & 7)),
          8 * at);
    lanes.give(picked);
  });
  add("hiloint2double", "dii", [](const Lanes &lanes) {
    lanes.give(lanes.integer(0).concat(lanes.integer(1)));
  });
  for (auto [name, signature] :
       {std::pair("int_as_float", "fi"), std::pair("uint_as_float", "fi"),
        std::pair("float_as_int", "if"), std::pair("float_as_uint", "if"),
        std::pair("longlong_as_double", "dl"),
        std::pair("double_as_longlong", "ld")})
    add(name, signature,
        [](const Lanes &lanes) { lanes.out[0].copyFrom(lanes.in[0]); });
}

void DeviceFunctions::addClasses() {
  auto addTest = [&](StringRef single, StringRef wide,
                     bool (APFloat::*test)() const) {
    LaneFunction lanes = [test](const Lanes &lanes) {
      lanes.give((lanes.real(0).*test)());
    };
    add(single, "if", lanes);
    add(wide, "id", lanes);
  };
  addTest("isnanf", "isnand", &APFloat::isNaN);
  addTest("isinff", "isinfd", &APFloat::isInfinity);
  addTest("finitef", "isfinited", &APFloat::isFinite);
  addTest("signbitf", "signbitd", &APFloat::isNegative);
  LaneFunction exponent = [](const Lanes &lanes) {
    APFloat value = lanes.real(0);
    lanes.give(value.isZero() ? APFloat::IEK_NaN : ilogb(value));
  };
  add("ilogbf", "if", exponent);
  add("ilogb", "id", exponent);
}

void DeviceFunctions::addSpecial() {
  using In = ArrayRef<Wide>;
  addReal("sinpi", "dd", [](In x) { return sineOfPiTimes(x[0]); });
  addReal("cospi", "dd", [](In x) {
    return sineOfPiTimes(0.5L - std::abs(std::remainder(x[0], 2.0L)));
  });
  addReal("rcbrt", "dd", [](In x) { return 1 / std::cbrt(x[0]); });
  addReal("erfinv", "dd", [](In x) { return inverseErf(x[0]); });
  addReal("erfcinv", "dd", [](In x) { return inverseErfc(x[0]); });
  addReal("erfcx", "dd", [](In x) { return scaledErfc(x[0]); });
  addReal("normcdf", "dd",
          [](In x) { return std::erfc(-x[0] / kRootOfTwo) / 2; });
  addReal("normcdfinv", "dd",
          [](In x) { return 0 - kRootOfTwo * inverseErfc(2 * x[0]); });
  addReal("cyl_bessel_i0", "dd", [](In x) { return modifiedBessel(0, x[0]); });
  addReal("cyl_bessel_i1", "dd", [](In x) { return modifiedBessel(1, x[0]); });
  addReal("j0", "dd",
          [](In x) -> Wide { return j0(static_cast<double>(x[0])); });
  addReal("j1", "dd",
          [](In x) -> Wide { return j1(static_cast<double>(x[0])); });
  addReal("y0", "dd",
          [](In x) -> Wide { return y0(static_cast<double>(x[0])); });
  addReal("y1", "dd",
          [](In x) -> Wide { return y1(static_cast<double>(x[0])); });
  auto ofOrder = [](double (*function)(int, double), In x) -> Wide {
    return x[0] < 0
               ? NAN
               : function(static_cast<int>(x[0]), static_cast<double>(x[1]));
  };
  addReal("jn", "did", std::bind_front(ofOrder, jn));
  addReal("yn", "did", std::bind_front(ofOrder, yn));
  addReal("norm3d", "dddd", lengthOfVector);
  addReal("norm4d", "ddddd", lengthOfVector);
  auto inverseLength = [](In x) { return 1 / lengthOfVector(x); };
  addReal("rhypot", "ddd", inverseLength);
  addReal("rnorm3d", "dddd", inverseLength);
  addReal("rnorm4d", "ddddd", inverseLength);
}

} // namespace

Builtin findInLibdevice(const Function &declaration) {
  StringRef name = declaration.getName();
  if (name == "__nvvm_reflect")
    return findNvidiaIntrinsic("reflect", declaration);
  return name.consume_front("__nv_") ? findLibdeviceFunction(name, declaration)
                                     : nullptr;
}

Builtin findLibdeviceFunction(StringRef name, const Function &declaration) {
  static const DeviceFunctions all;
  auto found = all.byName.find(name);
  Opcode opcode(name, declaration);
  if (found == all.byName.end() || declaration.isVarArg() ||
      found->second.signature != opcode.result + opcode.parameters)
    return nullptr;
  const DeviceFunction &function = found->second;
  return function.lanes ? laneWise(function.lanes)
                        : findNvidiaIntrinsic(function.intrinsic, declaration);
}

} // namespace llvmlsp::run
