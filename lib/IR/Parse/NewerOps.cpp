#include "Parse/NewerOps.h"

#include "Parse/Errors.h"
#include "Parse/NewerDialect.h"
#include "Versions/ChangeTable.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/IR/Attributes.h"

namespace llvmlsp {

using namespace mlir;

namespace {

/// Adds the entries of `passthrough` for LLVM's attribute `name`. Returns false
/// for a value of a kind that no version has.
bool addEntries(StringRef name, Attribute value,
                SmallVector<Attribute> &entries) {
  Builder builder(value.getContext());
  auto add = [&](const Twine &key, StringRef text = "") {
    StringAttr word = builder.getStringAttr(key);
    entries.push_back(text.empty() ? Attribute(word)
                                   : builder.getStrArrayAttr({word, text}));
    return true;
  };
  // The table gives the value of an attribute that is a flag to MLIR.
  if (auto [key, text] = name.split('='); key != name)
    return value == builder.getBoolAttr(false) || add(key, text);
  if (isa<UnitAttr>(value))
    return add(name);
  if (auto text = dyn_cast<StringAttr>(value))
    return add(name, text);
  if (auto flag = dyn_cast<BoolAttr>(value))
    return add(name, flag.getValue() ? "true" : "false");
  if (auto all = dyn_cast<DictionaryAttr>(value))
    return llvm::all_of(all, [&](NamedAttribute each) {
      return addEntries(each.getName(), each.getValue(), entries);
    });
  // "no-builtins" is for all, and "no-builtin-memcpy" for one.
  if (auto words = dyn_cast<ArrayAttr>(value))
    return words.empty() ? add(name + "s")
                         : llvm::all_of(words, [&](Attribute each) {
                             auto word = dyn_cast<StringAttr>(each);
                             return word && add(name + "-" + word.getValue());
                           });
  auto arguments = dyn_cast<DenseI32ArrayAttr>(value);
  if (!arguments || arguments.empty() || arguments.size() > 2)
    return false;
  // LLVM packs the two arguments of `allocsize` into one number.
  uint32_t second = arguments.size() == 2 ? arguments[1] : -1;
  return add(name, std::to_string(uint64_t(arguments[0]) << 32 | second));
}

bool addFunctionAttribute(Operation *op, StringRef name, Attribute value) {
  StringRef list =
      isa<LLVM::LLVMFuncOp>(op) ? "passthrough" : kNewerPassthrough;
  SmallVector<Attribute> entries;
  if (auto present = op->getAttrOfType<ArrayAttr>(list))
    llvm::append_range(entries, present);
  if (!addEntries(name, value, entries))
    return false;
  op->setAttr(list, ArrayAttr::get(op->getContext(), entries));
  return true;
}

/// Returns false if our version cannot express it.
bool adaptAttribute(Operation *op, const VersionChange &row, Attribute value) {
  switch (row.meaning) {
  case VersionChange::None:
  case VersionChange::Parameter:
    return true;
  case VersionChange::Function:
    return addFunctionAttribute(op, row.how, value);
  case VersionChange::FastMath:
    op->setDiscardableAttr(kNewerFastMath, value);
    return true;
  case VersionChange::Metadata:
    op->setDiscardableAttr((kNewerMetadata + row.how).str(), value);
    return true;
  case VersionChange::Inexpressible:
    return StringRef(printed(value)).split(" : ").first == row.how;
  }
  llvm_unreachable("there is no other meaning");
}

void adaptAttributes(Operation *op, MlirVersion version, NewerOps &found) {
  StringRef name = op->getName().getStringRef();
  const OpChanges &changes = changesOfOp(name);
  for (NamedAttribute each : op->getRawDictionaryAttrs())
    if (const VersionChange *row =
            changes.find(VersionChange::Attribute, each.getName());
        row && version.allows(row->version)) {
      op->removeDiscardableAttr(each.getName());
      if (!adaptAttribute(op, *row, each.getValue()))
        return (void)found.inexpressible.emplace_back(
            op, ("the attribute '" + row->what + "' of '" + name + "'").str());
    }
}

/// Hands the new attributes in a list, such as `arg_attrs`, to our dialect.
void adaptParameters(Operation *op, StringRef list, MlirVersion version) {
  auto all =
      dyn_cast_or_null<ArrayAttr>(op->getInherentAttr(list).value_or(nullptr));
  if (!all)
    return;
  const OpChanges &changes = changesOfOp(op->getName().getStringRef());
  SmallVector<Attribute> adapted(all.getValue());
  for (Attribute &each : adapted) {
    auto dictionary = dyn_cast<DictionaryAttr>(each);
    if (!dictionary)
      return;
    for (NamedAttribute attribute : dictionary)
      if (const VersionChange *row =
              changes.find(VersionChange::Attribute, attribute.getName());
          row && row->meaning == VersionChange::Parameter &&
          version.allows(row->version)) {
        NamedAttrList entries(cast<DictionaryAttr>(each));
        entries.erase(attribute.getName());
        entries.set((kNewerParameter + row->how).str(), attribute.getValue());
        each = entries.getDictionary(op->getContext());
      }
  }
  if (ArrayRef(adapted) == all.getValue())
    return;
  op->setAttr(list, ArrayAttr::get(op->getContext(), adapted));
  if (!isa<LLVM::LLVMFuncOp>(op))
    op->setDiscardableAttr(kNewerCallParameters,
                           UnitAttr::get(op->getContext()));
}

/// Calls `visit` for each call of an alias.
void forEachCallOfAlias(Operation *root,
                        function_ref<void(Operation *, LLVM::AliasOp)> visit) {
  if (root->getNumRegions() != 1)
    return;
  DenseMap<Attribute, LLVM::AliasOp> aliases;
  for (Operation &op : root->getRegion(0).getOps())
    if (auto alias = dyn_cast<LLVM::AliasOp>(op))
      aliases[alias.getSymNameAttr()] = alias;
    else if (op.hasTrait<OpTrait::SymbolTable>())
      forEachCallOfAlias(&op, visit);
  if (aliases.empty())
    return;
  for (auto function : root->getRegion(0).getOps<LLVM::LLVMFuncOp>())
    function->walk([&](Operation *op) {
      auto callee = isa<LLVM::CallOp, LLVM::InvokeOp>(op)
                        ? op->getAttrOfType<FlatSymbolRefAttr>("callee")
                        : nullptr;
      if (LLVM::AliasOp alias =
              callee ? aliases.lookup(callee.getAttr()) : nullptr)
        visit(op, alias);
    });
}

template <typename Call>
void callThrough(Operation *op, Value address) {
  auto call = dyn_cast<Call>(op);
  if (!call)
    return;
  SmallVector<Value> operands = {address};
  llvm::append_range(operands, call.getCalleeOperands());
  call.getCalleeOperandsMutable().assign(operands);
  call.removeCalleeAttr();
}

/// The translator gives such a call the same IR as a direct one.
void callIndirectly(Operation *op, LLVM::AliasOp alias) {
  // The alias is not verified yet.
  Region &body = alias.getInitializerRegion();
  Type type = LLVM::LLVMPointerType::get(op->getContext());
  if (!body.empty() && !body.front().empty() &&
      body.front().back().getNumOperands() == 1)
    type = body.front().back().getOperand(0).getType();
  OpBuilder builder(op);
  Value address = LLVM::AddressOfOp::create(builder, op->getLoc(), type,
                                            alias.getSymName());
  callThrough<LLVM::CallOp>(op, address);
  callThrough<LLVM::InvokeOp>(op, address);
}

} // namespace

NewerOps adaptNewerOps(Operation *root, MlirVersion version) {
  NewerOps found;
  root->walk([&](Operation *op) {
    if (!op->getRawDictionaryAttrs().empty())
      adaptAttributes(op, version, found);
    if (isa<LLVM::LLVMFuncOp, LLVM::CallOp, LLVM::InvokeOp,
            LLVM::CallIntrinsicOp>(op))
      for (StringRef list : {"arg_attrs", "res_attrs"})
        adaptParameters(op, list, version);
  });
  forEachCallOfAlias(root, [&](Operation *op, LLVM::AliasOp alias) {
    callIndirectly(op, alias);
    found.callsOfAliases.push_back(op);
  });
  return found;
}

bool callsAlias(Operation *root) {
  bool found = false;
  forEachCallOfAlias(root, [&](Operation *, LLVM::AliasOp) { found = true; });
  return found;
}

} // namespace llvmlsp
