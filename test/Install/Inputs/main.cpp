// A server that also knows a dialect `shop`, with the one op `shop.open`.
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"

#include <mlir-llvm-lsp/ServerMain.h>

namespace {

struct OpenOp : mlir::Op<OpenOp, mlir::OpTrait::ZeroOperands> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(OpenOp)
  using Op::Op;

  static llvm::StringRef getOperationName() { return "shop.open"; }
  static llvm::ArrayRef<llvm::StringRef> getAttributeNames() { return {}; }
  static mlir::ParseResult parse(mlir::OpAsmParser &parser,
                                 mlir::OperationState &) {
    return parser.parseKeyword("daily");
  }
};

struct ShopDialect : mlir::Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ShopDialect)

  static llvm::StringRef getDialectNamespace() { return "shop"; }
  explicit ShopDialect(mlir::MLIRContext *context)
      : Dialect(getDialectNamespace(), context,
                mlir::TypeID::get<ShopDialect>()) {
    addOperations<OpenOp>();
  }
};

} // namespace

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  registry.insert<ShopDialect>();
  return llvmlsp::serverMain(argc, argv, registry);
}
