// The one file that includes every dialect, since that is slow to compile.
#include "Parse/Toolchain.h"

#include "Base/Limits.h"
#include "Parse/NewerDialect.h"
#include "Parse/StandInDialect.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"
#include "llvm/Support/TargetSelect.h"

#include <mutex>

namespace llvmlsp {

constexpr size_t kBytesPerContext = 2 * limits::kMebibyte;
constexpr size_t kBytesPerProcess = 4 * limits::kMebibyte;

namespace {

struct AnyMemRefElement
    : mlir::MemRefElementTypeInterface::ExternalModel<AnyMemRefElement,
                                                      mlir::OpaqueType> {};
struct AnyVectorElement
    : mlir::VectorElementTypeInterface::ExternalModel<AnyVectorElement,
                                                      mlir::OpaqueType> {};

} // namespace

Toolchain::Toolchain() : Toolchain(mlir::DialectRegistry()) {}

Toolchain::Toolchain(const mlir::DialectRegistry &extra)
    : registry(std::make_unique<mlir::DialectRegistry>()) {
  mlir::registerAllDialects(*registry);
  mlir::registerAllExtensions(*registry);
  mlir::registerAllToLLVMIRTranslations(*registry);
  mlir::registerAllFromLLVMIRTranslations(*registry);
  extra.appendTo(*registry);

  llvm::InitializeAllTargets();
  llvm::InitializeAllAsmPrinters();
  llvm::InitializeAllAsmParsers();
  renewContext();
}

Toolchain::~Toolchain() = default;

mlir::MLIRContext &Toolchain::contextFor(size_t bytes) {
  discarded.clear();
  bytesParsed += bytes;
  ++slicesParsed;
  return *current;
}

mlir::MLIRContext &Toolchain::freshContextFor(size_t bytes) {
  if (slicesParsed > 0)
    renewContext();
  return contextFor(bytes);
}

void Toolchain::renewContext() {
  discarded.clear();
  memo.reset();
  current.reset();
  current = std::make_unique<mlir::MLIRContext>(
      *registry, mlir::MLIRContext::Threading::DISABLED);
  current->allowUnregisteredDialects();
  current->printOpOnDiagnostic(false);
  current->loadDialect<mlir::LLVM::LLVMDialect>();
  loadStandInDialect(*current);
  loadNewerDialect(*current);
  // Only an unknown type's own dialect could say that it is not an element
  // type.
  mlir::OpaqueType::attachInterface<AnyMemRefElement, AnyVectorElement>(
      *current);
  bytesParsed = slicesParsed = 0;
}

bool Toolchain::isSpent() const { return bytesParsed >= kBytesPerProcess; }

bool Toolchain::tidy() {
  discarded.clear();
  if (bytesParsed < kBytesPerContext)
    return false;
  renewContext();
  return true;
}

void registerPasses() {
  static std::once_flag once;
  std::call_once(once, mlir::registerAllPasses);
}

} // namespace llvmlsp
