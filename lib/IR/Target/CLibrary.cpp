#include "Target/CLibrary.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BuildLibCalls.h"

namespace llvmlsp {

namespace {

#define GET_TARGET_LIBRARY_INFO_SIGNATURE_TABLE
#include "llvm/Analysis/TargetLibraryInfo.inc"

CType typeOf(FuncArgTypeID id, StringRef function, const CTypes &types) {
  switch (id) {
  case Void:
    return {CType::Void, 0, "'void'"};
  case Int:
    return types.intType();
  case Long:
    return types.longType();
  case SizeT:
    return types.sizeType();
  case SSizeT:
    return {CType::Integer, types.sizeType().bits, "'ssize_t'"};
  case Int16:
    return {CType::Integer, 16, "'uint16_t'", /*isSigned=*/false};
  case Int32:
    return {CType::Integer, 32, "'uint32_t'", /*isSigned=*/false};
  case Int64:
  case LLong:
    return {CType::Integer, 64, "'long long'"};
  case Bool:
  case IntPlus:
  case IntX:
    // `IntX` stands for `mode_t`, `uid_t` and `gid_t`.
    return {CType::Integer, 0, "an integer",
            /*isSigned=*/id == IntPlus || function == "fseeko"};
  case Flt:
    return {CType::Float, 32, "'float'"};
  case Dbl:
    return types.doubleType();
  case LDbl:
    return types.longDoubleType();
  case Floating:
    return typeOf(function.ends_with("f")   ? Flt
                  : function.ends_with("l") ? LDbl
                                            : Dbl,
                  function, types);
  case Ptr:
    return types.pointerType();
  default:
    return {};
  }
}

/// Adds what LLVM's table leaves out, since it calls every `int` alike.
void refineIntegers(StringRef name, CPrototype &prototype) {
  if (name.starts_with("strtoul"))
    prototype.result.isSigned = false;
  name.consume_back("_unlocked");
  bool takesCharacter = llvm::is_contained(
      {"putchar", "putc", "fputc", "_IO_putc", "memset", "__memset_chk",
       "memchr", "memrchr", "memccpy", "strchr", "strrchr"},
      name);
  // These are the sizes and alignments of `operator new` and `operator delete`.
  bool takesSizes = name.starts_with("_Z") || name.starts_with("??");
  for (CType &parameter : prototype.parameters) {
    if (parameter.kind != CType::Integer || parameter.isSize)
      continue;
    parameter.usedBits = takesCharacter ? 8 : 0;
    parameter.isSigned &= !takesSizes;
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

std::optional<CPrototype> lookUp(StringRef name, const CTypes &types) {
  const llvm::Triple &triple = types.triple;
  llvm::TargetLibraryInfoImpl implementation(triple);
  llvm::TargetLibraryInfo library(implementation);
  llvm::LibFunc function{};
  if (triple.isGPU() || !library.getLibFunc(name, function) ||
      !library.has(function))
    return std::nullopt;
  SmallVector<FuncArgTypeID> ids;
  for (const FuncArgTypeID *id = &SignatureTable[SignatureOffset[function]];
       *id != NoFuncArgType; ++id)
    ids.push_back(*id == Same ? ids.back() : *id);
  // MinGW calls Microsoft's runtime, which lacks POSIX's types. Its `read`
  // takes an `unsigned`, and its `mkdir` takes no mode.
  if (ids.empty() ||
      (triple.isWindowsGNUEnvironment() &&
       (llvm::is_contained(ids, SSizeT) || llvm::is_contained(ids, IntX))))
    return std::nullopt;

  CPrototype prototype = {typeOf(ids.front(), name, types), {}};
  for (FuncArgTypeID id : llvm::drop_begin(ids))
    if (id == Ellip)
      prototype.isVariadic = true;
    else if (id != Void)
      prototype.parameters.push_back(typeOf(id, name, types));
  refineIntegers(name, prototype);
  if (std::ranges::count(prototype.parameters, CType::Pointer, &CType::kind))
    addEffects(name, prototype, library);
  return prototype;
}

CPrototype asDeclared(const CPrototype &inC, mlir::LLVM::LLVMFunctionType type,
                      const CTypes &types) {
  CPrototype passed = {inC.result, {}, inC.isVariadic};
  if (types.isPassedInMemory(inC.result) &&
      mlir::isa<mlir::LLVM::LLVMVoidType>(type.getReturnType()) &&
      type.getNumParams() > inC.parameters.size()) {
    passed.result = typeOf(Void, "", types);
    passed.parameters.push_back(types.pointerType());
  }
  for (const CType &parameter : inC.parameters)
    types.appendAsPassed(parameter, type.getParams(), passed.parameters);
  return passed;
}

/// A declaration that fails this is of the user's own function of that name,
/// such as a `log` that takes a text.
bool resembles(const CPrototype &prototype, mlir::LLVM::LLVMFunctionType type,
               const CTypes &types) {
  bool isAsLong = type.getNumParams() == prototype.parameters.size() ||
                  prototype.isVariadic;
  return llvm::all_of(
      llvm::zip(prototype.parameters, type.getParams()), [&](auto pair) {
        auto [wanted, given] = pair;
        bool isFar = wanted.kind == CType::Float
                         ? mlir::isa<mlir::LLVM::LLVMPointerType>(given)
                         : wanted.kind == CType::Pointer && given.isFloat();
        return isAsLong ? !isFar : types.admits(wanted, given);
      });
}

} // namespace

const CPrototype *CLibrary::prototypeOf(StringRef name) {
  auto [entry, isNew] = byName.try_emplace(name);
  if (isNew)
    entry->second = lookUp(name, types);
  return entry->second ? &*entry->second : nullptr;
}

const CPrototype *CLibrary::prototypeOf(mlir::LLVM::LLVMFuncOp function) {
  const CPrototype *inC =
      mayDefine(function) ? prototypeOf(function.getName()) : nullptr;
  if (!inC)
    return nullptr;
  mlir::LLVM::LLVMFunctionType type = function.getFunctionType();
  auto [entry, isNew] = byDeclaration.try_emplace({inC, type});
  if (isNew)
    if (CPrototype passed = asDeclared(*inC, type, types);
        resembles(passed, type, types))
      entry->second = std::make_unique<CPrototype>(std::move(passed));
  return entry->second.get();
}

bool CLibrary::mayDefine(mlir::LLVM::LLVMFuncOp function) const {
  // A `gpu.module` has a runtime of its own even if it names no target.
  return function && function.isExternal() && !types.triple.isGPU() &&
         mlir::isa<mlir::ModuleOp>(function->getParentOp()) &&
         !passesThrough(function, "nobuiltin");
}

bool passesThrough(mlir::LLVM::LLVMFuncOp function, StringRef flag) {
  mlir::ArrayAttr list = function.getPassthroughAttr();
  return list && llvm::any_of(list, [&](mlir::Attribute each) {
           auto name = mlir::dyn_cast<mlir::StringAttr>(each);
           return name && name == flag;
         });
}

} // namespace llvmlsp
