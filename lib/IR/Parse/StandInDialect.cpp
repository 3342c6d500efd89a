#include "Parse/StandInDialect.h"

#include "mlir/IR/OpImplementation.h"

namespace llvmlsp {

using namespace mlir;

namespace {

/// The name is not quoted, or the op before might take it for its own string.
ParseResult parseStandIn(OpAsmParser &parser, OperationState &state) {
  return parser.parseGenericOperationAfterOpName(state);
}

/// The parser tells a value's type only in its complaint about a wrong one.
ParseResult parseValues(OpAsmParser &parser, OperationState &state) {
  if (succeeded(parser.parseOptionalQuestion()))
    return success();
  SmallVector<OpAsmParser::UnresolvedOperand> names;
  if (parser.parseOperandList(names))
    return failure();
  Type none = NoneType::get(parser.getContext());
  ScopedDiagnosticHandler handler(parser.getContext(), [&](Diagnostic &error) {
    for (const DiagnosticArgument &argument : error.getArguments())
      if (argument.getKind() ==
          DiagnosticArgument::DiagnosticArgumentKind::Type)
        state.types.back() = argument.getAsType();
  });
  SmallVector<Value> unused;
  for (const OpAsmParser::UnresolvedOperand &name : names) {
    state.types.push_back(none);
    std::ignore = parser.resolveOperand(name, none, unused);
  }
  return success();
}

class StandInDialect : public Dialect {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(StandInDialect)

  static constexpr StringLiteral getDialectNamespace() { return "_standin"; }

  explicit StandInDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<StandInDialect>()) {
    allowUnknownOperations();
  }

  std::optional<ParseOpHook>
  getParseOperationHook(StringRef name) const override {
    return name == kStandIn ? ParseOpHook(parseStandIn)
                            : ParseOpHook(parseValues);
  }
};

} // namespace

void loadStandInDialect(MLIRContext &context) {
  context.getOrLoadDialect<StandInDialect>();
}

bool holdsStandIn(Operation *op) {
  auto stop = [](Operation *each) {
    return isStandIn(each) ? WalkResult::interrupt() : WalkResult::advance();
  };
  return op->walk(stop).wasInterrupted();
}

} // namespace llvmlsp
