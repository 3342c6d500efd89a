#include "Target/CTypes.h"

#include "llvm/Analysis/TargetLibraryInfo.h"

namespace llvmlsp {

using namespace mlir;
using llvm::Triple;

/// Returns zero where that depends on the compiler or its options.
static unsigned longDoubleBits(const Triple &triple) {
  bool isMicrosofts =
      (triple.isOSWindows() && !triple.isOSCygMing()) || triple.isUEFI();
  if (triple.isX86_64())
    return isMicrosofts                                  ? 64
           : triple.isAndroid() || triple.isOHOSFamily() ? 128
                                                         : 80;
  if (triple.isX86())
    return isMicrosofts || triple.isAndroid() || triple.isOSIAMCU() ? 64 : 80;
  if (triple.isAArch64())
    return triple.isOSDarwin() || triple.isOSWindows() ? 64 : 128;
  if (triple.isPPC())
    return triple.isMusl() || triple.isOSAIX() || triple.isOSFreeBSD() ||
                   triple.isOSOpenBSD() ||
                   (triple.isOSNetBSD() && triple.isPPC32())
               ? 64
               : 128;
  if (triple.isMIPS())
    return triple.isMIPS32() || triple.isOSFreeBSD() ? 64 : 128;
  if (triple.isRISCV() || triple.isLoongArch() || triple.isSPARC() ||
      triple.isSystemZ() || triple.isWasm() || triple.isVE())
    return 128;
  constexpr Triple::ArchType kSameAsDouble[] = {
      Triple::arm,     Triple::armeb, Triple::thumb,  Triple::thumbeb,
      Triple::hexagon, Triple::lanai, Triple::msp430, Triple::xcore,
      Triple::xtensa,  Triple::bpfeb, Triple::bpfel};
  return llvm::is_contained(kSameAsDouble, triple.getArch()) ? 64 : 0;
}

CType CTypes::intType() const {
  return {CType::Integer, triple.isArch16Bit() ? 16U : 32U, "'int'"};
}

CType CTypes::longType() const {
  bool isCygwin = triple.isWindowsCygwinEnvironment() && triple.isX86();
  bool isAlways32 = (triple.isOSWindows() && !isCygwin) || triple.isUEFI() ||
                    triple.isArch16Bit();
  return {CType::Integer, isAlways32 ? 32 : sizeType().bits, "'long'"};
}

CType CTypes::sizeType() const {
  return {CType::Integer,
          triple.getArch() == Triple::UnknownArch ? 0 : pointerBits, "'size_t'",
          /*isSigned=*/false, /*isSize=*/true};
}

CType CTypes::doubleType() const {
  // On AVR, an option chooses between 32 and 64 bits.
  return {CType::Float, triple.getArch() == Triple::avr ? 0U : 64U, "'double'"};
}

CType CTypes::longDoubleType() const {
  return {.kind = CType::Float,
          .bits = longDoubleBits(triple),
          .name = "'long double'",
          .isLongDouble = true};
}

CType CTypes::pointerType() const {
  return {CType::Pointer, sizeType().bits, "a pointer"};
}

bool CTypes::admits(const CType &wanted, Type given) const {
  auto hasWidth = [&](unsigned bits) {
    return wanted.bits == 0 || wanted.bits == bits;
  };
  if (wanted.kind == CType::Unknown)
    return true;
  if (isa<LLVM::LLVMVoidType>(given))
    return wanted.kind == CType::Void;
  if (isa<LLVM::LLVMPPCFP128Type>(given))
    return wanted.kind == CType::Float && hasWidth(128);
  if (given.isFloat())
    return wanted.kind == CType::Float &&
           hasWidth(given.getIntOrFloatBitWidth());
  // An address and an integer of its width are passed alike.
  if (isa<LLVM::LLVMPointerType>(given))
    return wanted.kind == CType::Pointer ||
           (wanted.kind == CType::Integer && hasWidth(pointerBits));
  if (!given.isInteger())
    return true;
  unsigned bits = given.getIntOrFloatBitWidth();
  return (wanted.kind == CType::Integer || wanted.kind == CType::Pointer) &&
         (hasWidth(bits) || (wanted.usedBits != 0 && wanted.usedBits <= bits &&
                             bits < wanted.bits));
}

Type CTypes::spell(const CType &type, MLIRContext *context) const {
  Builder builder(context);
  if (type.kind == CType::Pointer)
    return LLVM::LLVMPointerType::get(context);
  if (type.kind == CType::Void)
    return LLVM::LLVMVoidType::get(context);
  if (type.bits == 0 || isPassedInMemory(type))
    return {};
  if (type.kind == CType::Integer)
    return builder.getIntegerType(type.bits);
  switch (type.bits) {
  case 32:
    return builder.getF32Type();
  case 64:
    return builder.getF64Type();
  case 80:
    return builder.getF80Type();
  default:
    // PowerPC has two formats of this width.
    return triple.isPPC() || alignsLongDoubleWithPadding()
               ? Type()
               : builder.getF128Type();
  }
}

StringRef CTypes::extensionOf(const CType &type) const {
  if (type.kind != CType::Integer || type.bits == 0)
    return "";
  StringRef bySign = type.isSigned ? "llvm.signext" : "llvm.zeroext";
  if (type.bits < intType().bits)
    return bySign;
  if (type.bits != 32 || !triple.isArch64Bit())
    return "";
  if (triple.isVE())
    return bySign;
  switch (
      llvm::TargetLibraryInfo::getExtAttrForI32Param(triple, type.isSigned)) {
  case llvm::Attribute::SExt:
    return "llvm.signext";
  case llvm::Attribute::ZExt:
    return "llvm.zeroext";
  default:
    return "";
  }
}

bool CTypes::isPassedInMemory(const CType &type) const {
  return type.isLongDouble &&
         (triple.isSystemZ() || triple.getArch() == Triple::sparc ||
          (triple.isX86_64() && triple.isWindowsGNUEnvironment()));
}

bool CTypes::alignsLongDoubleWithPadding() const { return triple.isMIPS64(); }

void CTypes::appendAsPassed(const CType &wanted, TypeRange given,
                            SmallVectorImpl<CType> &passed) const {
  TypeRange rest = given.drop_front(std::min(passed.size(), given.size()));
  if (isPassedInMemory(wanted) && !rest.empty() &&
      isa<LLVM::LLVMPointerType>(rest[0])) {
    passed.push_back(pointerType());
    return;
  }
  if (wanted.isLongDouble && alignsLongDoubleWithPadding() && rest.size() > 1 &&
      rest[0].isInteger(64) && rest[1].isF128())
    passed.push_back({CType::Integer, 64, "padding"});
  passed.push_back(wanted);
}

bool CTypes::toleratesSurplus(LLVM::CConv convention) const {
  // WebAssembly and GPUs check signatures. In some other conventions, the
  // callee pops the arguments.
  return !triple.isWasm() && !triple.isGPU() &&
         llvm::is_contained({LLVM::CConv::C, LLVM::CConv::ARM_AAPCS,
                             LLVM::CConv::ARM_AAPCS_VFP, LLVM::CConv::ARM_APCS,
                             LLVM::CConv::Win64, LLVM::CConv::X86_64_SysV},
                            convention);
}

} // namespace llvmlsp
