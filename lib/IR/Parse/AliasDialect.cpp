#include "Parse/AliasDialect.h"

#include "mlir/IR/DialectImplementation.h"

namespace llvmlsp {

using namespace mlir;

namespace {

class AliasDialect : public Dialect {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(AliasDialect)

  static constexpr StringLiteral getDialectNamespace() { return "_alias"; }

  explicit AliasDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<AliasDialect>()) {}

  Attribute parseAttribute(DialectAsmParser &parser, Type) const override {
    const auto *alias =
        lender ? lender->getAttributeAliasDef(parser.getFullSymbolSpec())
               : nullptr;
    return alias ? alias->value : Attribute();
  }

  Type parseType(DialectAsmParser &parser) const override {
    const auto *alias =
        lender ? lender->getTypeAliasDef(parser.getFullSymbolSpec()) : nullptr;
    return alias ? alias->value : Type();
  }

  const AsmParserState *lender = nullptr;
};

} // namespace

void lendAliases(MLIRContext &context, const AsmParserState *lender) {
  context.getOrLoadDialect<AliasDialect>()->lender = lender;
}

} // namespace llvmlsp
