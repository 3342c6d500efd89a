// The functions of OCML that C does not have by the same name.

#include "Run/Amd/Amd.h"
#include "Run/Nvidia/Floats.h"
#include "Run/Nvidia/Libdevice.h"

#include "llvm/ADT/StringSwitch.h"

#include <cmath>

namespace llvmlsp::run {

using namespace llvm;

/// These take one float of any type, and give an integer.
static LaneFunction findOcmlQuery(StringRef name) {
  if (name == "ilogb")
    return [](const Lanes &lanes) {
      APFloat value = lanes.real(0);
      lanes.give(value.isNaN()    ? maxIntN(32)
                 : value.isZero() ? minIntN(32)
                                  : ilogb(value));
    };
  auto test = StringSwitch<bool (APFloat::*)() const>(name)
                  .Case("isfinite", &APFloat::isFinite)
                  .Case("isinf", &APFloat::isInfinity)
                  .Case("isnan", &APFloat::isNaN)
                  .Case("isnormal", &APFloat::isNormal)
                  .Case("signbit", &APFloat::isNegative)
                  .Default(nullptr);
  if (!test)
    return nullptr;
  return [test](const Lanes &lanes) { lanes.give((lanes.real(0).*test)()); };
}

Builtin findInOcml(const Function &declaration) {
  StringRef name = declaration.getName();
  if (!name.consume_front("__ocml_") || declaration.arg_empty())
    return nullptr;
  name = name.rsplit('_').first;
  Type *real = declaration.getArg(0)->getType(),
       *integer = Type::getInt32Ty(declaration.getContext());
  auto hasType = [&](Type *result, ArrayRef<Type *> parameters) {
    return real->isFloatingPointTy() && real->getScalarSizeInBits() <= 64 &&
           declaration.getFunctionType() ==
               FunctionType::get(result, parameters, /*isVarArg=*/false);
  };
  if (LaneFunction query = findOcmlQuery(name))
    return hasType(integer, real) ? laneWise(std::move(query)) : nullptr;
  if (name == "pown" && hasType(real, {real, integer}))
    return laneWise([](const Lanes &lanes) {
      setNearest(lanes.out[0],
                 std::pow(doubleIn(lanes.in[0]),
                          static_cast<double>(lanes.in[1].signExtended())));
    });
  StringRef namesake = StringSwitch<StringRef>(name)
                           .Cases({"cospi", "sinpi", "rcbrt", "rhypot"}, name)
                           .Cases({"erfcinv", "erfcx", "erfinv"}, name)
                           .Cases({"j0", "j1", "y0", "y1"}, name)
                           .Case("i0", "cyl_bessel_i0")
                           .Case("i1", "cyl_bessel_i1")
                           .Case("ncdf", "normcdf")
                           .Case("ncdfinv", "normcdfinv")
                           .Default("");
  if (namesake.empty())
    return nullptr;
  return findLibdeviceFunction(
      (namesake + (real->isFloatTy() ? "f" : "")).str(), declaration);
}

} // namespace llvmlsp::run
