#include "Target/CLibrary.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BuildLibCalls.h"

namespace llvmlsp {

namespace {

#define GET_TARGET_LIBRARY_INFO_SIGNATURE_TABLE
#include "llvm/Analysis/TargetLibraryInfo.inc"

CType typeOf(FuncArgTypeID id, const CLibrary &library) {
  switch (id) {
  case Void:
    return {CType::Void, 0, "void"};
  case Int:
    return library.intType();
  case Long:
    return library.longType();
  case SizeT:
  case SSizeT:
    return library.sizeType();
  case Int16:
    return {CType::Integer, 16, "int16_t"};
  case Int32:
    return {CType::Integer, 32, "int32_t"};
  case Int64:
  case LLong:
    return {CType::Integer, 64, "long long"};
  case Bool:
  case IntPlus:
  case IntX:
    return {CType::Integer, 0, "an integer"};
  case Flt:
    return {CType::Float, 32, "float"};
  case Dbl:
    // On AVR it is as small as a `float`.
    return {CType::Float, library.triple.isArch16Bit() ? 0U : 64U, "double"};
  case LDbl:
  case Floating:
    return {CType::Float, 0, "long double"};
  case Ptr:
    return {CType::Pointer, library.sizeType().bits, "a pointer"};
  default:
    return {};
  }
}

/// LLVM says what a function does only by putting attributes on a declaration.
void addEffects(StringRef name, CPrototype &prototype,
                const llvm::TargetLibraryInfo &library) {
  llvm::LLVMContext context;
  llvm::Module module("", context);
  auto translate = [&](const CType &type) -> llvm::Type * {
    if (type.kind == CType::Pointer)
      return llvm::PointerType::getUnqual(context);
    if (type.kind == CType::Float)
      return type.bits == 32 ? llvm::Type::getFloatTy(context)
                             : llvm::Type::getDoubleTy(context);
    if (type.kind == CType::Void)
      return llvm::Type::getVoidTy(context);
    return llvm::Type::getIntNTy(
        context, type.bits == 0 || type.isSize ? 64 : type.bits);
  };
  auto *function = llvm::Function::Create(
      llvm::FunctionType::get(
          translate(prototype.result),
          llvm::map_to_vector(prototype.parameters, translate),
          prototype.isVariadic),
      llvm::Function::ExternalLinkage, name, module);
  llvm::inferNonMandatoryLibFuncAttrs(*function, library);
  for (auto [parameter, argument] :
       llvm::zip(prototype.parameters, function->args()))
    if (argument.hasAttribute(llvm::Attribute::WriteOnly))
      parameter.effects = effect::kWrites;
    else if (parameter.kind == CType::Pointer &&
             (argument.onlyReadsMemory() || function->onlyReadsMemory()))
      parameter.effects = effect::kReads;
}

} // namespace

bool CType::admits(mlir::Type type, unsigned pointerBits) const {
  if (kind == Unknown ||
      !(type.isIntOrFloat() ||
        mlir::isa<mlir::LLVM::LLVMPointerType, mlir::LLVM::LLVMVoidType>(type)))
    return true;
  if (kind == Void || mlir::isa<mlir::LLVM::LLVMVoidType>(type))
    return kind == Void && mlir::isa<mlir::LLVM::LLVMVoidType>(type);
  // An address and an integer of its width travel alike.
  if (!type.isIntOrFloat())
    return kind == Pointer ||
           (kind == Integer && (bits == 0 || bits == pointerBits));
  return (kind == Float) == type.isFloat() &&
         (bits == 0 || bits == type.getIntOrFloatBitWidth());
}

CType CLibrary::intType() const {
  return {CType::Integer, triple.isArch16Bit() ? 16U : 32U, "int"};
}

CType CLibrary::longType() const {
  unsigned bits = sizeType().bits;
  return {CType::Integer,
          triple.isOSWindows() || triple.isArch16Bit() ? 32 : bits, "long"};
}

CType CLibrary::sizeType() const {
  return {CType::Integer,
          triple.getArch() == llvm::Triple::UnknownArch ? 0 : pointerBits,
          "size_t", /*isSize=*/true};
}

StringRef CLibrary::extensionOfInt(bool isSigned) const {
  llvm::Attribute::AttrKind kind =
      llvm::TargetLibraryInfo::getExtAttrForI32Param(triple, isSigned);
  if (kind == llvm::Attribute::None)
    return "";
  return kind == llvm::Attribute::SExt ? "llvm.signext" : "llvm.zeroext";
}

std::optional<CPrototype> CLibrary::lookUp(StringRef name) const {
  llvm::TargetLibraryInfoImpl implementation(triple);
  llvm::TargetLibraryInfo library(implementation);
  llvm::LibFunc function{};
  if (triple.isGPU() || !library.getLibFunc(name, function) ||
      !library.has(function))
    return std::nullopt;
  const FuncArgTypeID *id = &SignatureTable[SignatureOffset[function]];
  if (*id == NoFuncArgType)
    return std::nullopt;
  CPrototype prototype = {typeOf(*id, *this), {}};
  CType last = prototype.result;
  for (++id; *id != NoFuncArgType && *id != Void; ++id) {
    prototype.isVariadic = *id == Ellip;
    last = *id == Same ? last : typeOf(*id, *this);
    if (!prototype.isVariadic)
      prototype.parameters.push_back(last);
  }
  if (std::ranges::count(prototype.parameters, CType::Pointer, &CType::kind))
    addEffects(name, prototype, library);
  return prototype;
}

const CPrototype *CLibrary::prototypeOf(StringRef name) {
  auto [entry, isNew] = known.try_emplace(name);
  if (isNew)
    entry->second = lookUp(name);
  return entry->second ? &*entry->second : nullptr;
}

const CPrototype *CLibrary::prototypeOf(mlir::LLVM::LLVMFuncOp function) {
  return function && function.isExternal() &&
                 !passesThrough(function, "nobuiltin")
             ? prototypeOf(function.getName())
             : nullptr;
}

bool passesThrough(mlir::LLVM::LLVMFuncOp function, StringRef flag) {
  mlir::ArrayAttr list = function.getPassthroughAttr();
  return list && llvm::any_of(list, [&](mlir::Attribute each) {
           auto name = mlir::dyn_cast<mlir::StringAttr>(each);
           return name && name == flag;
         });
}

} // namespace llvmlsp
