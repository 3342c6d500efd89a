// Moves, loads, stores and atomics.

#include "Run/Ptx/Lowering.h"

#include "llvm/ADT/StringSwitch.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

/// Returns a vector of the terms, or the value of the only one.
Value *gather(PtxLowering &ptx, const PtxTerm &term, Type *element,
              unsigned count) {
  ArrayRef<PtxTerm> elements = ptx.elementsOf(term, count);
  if (elements.size() == 1)
    return ptx.read(elements.front(), element);
  if (element->isVectorTy())
    element = ptx.builder.getIntNTy(element->getPrimitiveSizeInBits());
  Value *vector = Constant::getNullValue(FixedVectorType::get(element, count));
  for (auto [index, each] : enumerate(elements))
    vector =
        ptx.builder.CreateInsertElement(vector, ptx.read(each, element), index);
  return vector;
}

/// Writes an equal share of `value` to each of the terms.
void scatter(PtxLowering &ptx, const PtxTerm &term, Value *value,
             unsigned count, bool isSigned) {
  ArrayRef<PtxTerm> elements = ptx.elementsOf(term, count);
  if (elements.size() == 1)
    return ptx.write(elements.front(), value, isSigned);
  value = ptx.statement.convert(
      value, FixedVectorType::get(
                 ptx.builder.getIntNTy(
                     value->getType()->getPrimitiveSizeInBits() / count),
                 count));
  for (auto [index, each] : enumerate(elements))
    ptx.write(each, ptx.builder.CreateExtractElement(value, index), isSigned);
}

void lowerMove(PtxLowering &ptx) {
  PtxType type = ptx.takeType();
  const PtxTerm &to = ptx.takeOperand(), &from = ptx.takeOperand();
  auto countOf = [&](const PtxTerm &term) -> unsigned {
    size_t count = term.kind == PtxTerm::List ? term.parts.size() : 1;
    // Any other list is refused as one of the wrong length.
    return is_contained({2U, 4U}, count) && type.bits() >= count * 8 ? count
                                                                     : 1;
  };
  // A pointer stays whole, even if its register is narrower on the GPU.
  if (const PtxRegister *source = ptx.registerOf(from);
      source && source->type->isPointerTy() && to.kind != PtxTerm::List &&
      type.bits() >= 32)
    return ptx.write(to, ptx.read(from));
  unsigned count = countOf(from);
  Value *value = gather(ptx, from,
                        count == 1 ? type.type
                                   : ptx.builder.getIntNTy(type.bits() / count),
                        count);
  scatter(ptx, to, value, countOf(to), /*isSigned=*/false);
}

StringRef takeSpace(PtxLowering &ptx) {
  return ptx.takeOneOf({"global", "shared", "shared::cta", "shared::cluster",
                        "local", "const", "param", "param::entry"});
}

/// In a run, an address is the same in all state spaces.
void lowerSpaceConversion(PtxLowering &ptx) {
  ptx.take("to");
  takeSpace(ptx);
  lowerMove(ptx);
}

SyncScope::ID takeScope(PtxLowering &ptx, StringRef implied) {
  StringRef scope = ptx.takeOneOf({"cta", "cluster", "gpu", "gl", "sys"});
  return ptx.builder.getContext().getOrInsertSyncScopeID(
      StringSwitch<StringRef>(scope.empty() ? implied : scope)
          .Case("cta", "block")
          .Case("cluster", "cluster")
          .Cases({"gpu", "gl"}, "device")
          .Default(""));
}

AtomicOrdering orderingNamed(StringRef name, AtomicOrdering implied) {
  return StringSwitch<AtomicOrdering>(name)
      .Case("relaxed", AtomicOrdering::Monotonic)
      .Case("acquire", AtomicOrdering::Acquire)
      .Case("release", AtomicOrdering::Release)
      .Case("acq_rel", AtomicOrdering::AcquireRelease)
      .Case("sc", AtomicOrdering::SequentiallyConsistent)
      .Default(implied);
}

/// What the opcodes of all accesses say.
struct AccessForm {
  explicit AccessForm(PtxLowering &ptx)
      : space(takeSpace(ptx)), scope(takeScope(ptx, "gpu")),
        element(ptx.takeType()), hasPolicy(ptx.take("L2::cache_hint")) {
    std::ignore =
        ptx.takeOneOf({"v2", "v4", "v8"}).substr(1).getAsInteger(10, count);
    ptx.takeOneOf({"ca", "cg", "cs", "lu", "cv", "wb", "wt"});
    ptx.take("nc");
    ptx.dropModifiersStartingWith("L1::");
    ptx.dropModifiersStartingWith("L2::");
    if (element.kind == PtxType::Predicate) {
      ptx.refuse("a predicate cannot be in memory");
      element.type = ptx.builder.getInt8Ty();
    }
  }

  /// Returns the type of all that is accessed.
  Type *whole() const {
    unsigned lanes = count * element.bits() / element.laneBits();
    Type *lane = element.type->getScalarType();
    return lanes == 1 ? lane : FixedVectorType::get(lane, lanes);
  }
  /// PTX demands that an access is aligned to its whole size.
  Align alignment() const { return Align(count * element.bits() / 8); }
  Value *takeAddress(PtxLowering &ptx) const {
    const PtxTerm &term = ptx.takeOperand();
    if (term.parts.size() > 1)
      ptx.refuse("its address has several parts");
    return ptx.pointerTo(term, space);
  }
  Value *takeData(PtxLowering &ptx) const {
    return ptx.statement.convert(
        gather(ptx, ptx.takeOperand(), element.type, count), whole());
  }
  /// A cache policy changes no value.
  void takePolicy(PtxLowering &ptx) const {
    if (hasPolicy && ptx.hasOperand())
      ptx.takeOperand();
  }

  StringRef space;
  SyncScope::ID scope;
  PtxType element;
  bool hasPolicy;
  unsigned count = 1;
};

template <typename Access>
void applyOrdering(PtxLowering &ptx, const AccessForm &form, Access &access,
                   StringRef strongest) {
  ptx.take("weak");
  access.setVolatile(!ptx.takeOneOf({"volatile", "mmio"}).empty());
  if (StringRef name = ptx.takeOneOf({"relaxed", strongest}); !name.empty())
    access.setAtomic(orderingNamed(name, AtomicOrdering::NotAtomic),
                     form.scope);
  form.takePolicy(ptx);
}

void lowerLoad(PtxLowering &ptx) {
  AccessForm form(ptx);
  const PtxTerm &to = ptx.takeOperand();
  LoadInst *load = ptx.builder.CreateAlignedLoad(
      form.whole(), form.takeAddress(ptx), form.alignment());
  applyOrdering(ptx, form, *load, "acquire");
  scatter(ptx, to, load, form.count, form.element.isSigned());
}

void lowerStore(PtxLowering &ptx) {
  AccessForm form(ptx);
  Value *address = form.takeAddress(ptx);
  applyOrdering(ptx, form,
                *ptx.builder.CreateAlignedStore(form.takeData(ptx), address,
                                                form.alignment()),
                "release");
}

AtomicRMWInst::BinOp updateNamed(StringRef name, const PtxType &type) {
  if (type.isFloat())
    return StringSwitch<AtomicRMWInst::BinOp>(name)
        .Case("add", AtomicRMWInst::FAdd)
        .Case("min", AtomicRMWInst::FMin)
        .Case("max", AtomicRMWInst::FMax)
        .Default(AtomicRMWInst::BAD_BINOP);
  return StringSwitch<AtomicRMWInst::BinOp>(name)
      .Case("add", AtomicRMWInst::Add)
      .Case("and", AtomicRMWInst::And)
      .Case("or", AtomicRMWInst::Or)
      .Case("xor", AtomicRMWInst::Xor)
      .Case("exch", AtomicRMWInst::Xchg)
      .Case("inc", AtomicRMWInst::UIncWrap)
      .Case("dec", AtomicRMWInst::UDecWrap)
      .Case("min", type.isSigned() ? AtomicRMWInst::Min : AtomicRMWInst::UMin)
      .Case("max", type.isSigned() ? AtomicRMWInst::Max : AtomicRMWInst::UMax)
      .Default(AtomicRMWInst::BAD_BINOP);
}

void lowerAtomic(PtxLowering &ptx) {
  AccessForm form(ptx);
  ptx.take("noftz");
  AtomicOrdering ordering =
      orderingNamed(ptx.takeOneOf({"relaxed", "acquire", "release", "acq_rel"}),
                    AtomicOrdering::Monotonic);
  StringRef name = ptx.requireOneOf(
      {"add", "and", "or", "xor", "exch", "inc", "dec", "min", "max", "cas"});
  const PtxTerm *to = ptx.mnemonic == "atom" ? &ptx.takeOperand() : nullptr;
  Value *address = form.takeAddress(ptx), *given = form.takeData(ptx),
        *old = nullptr;
  AtomicRMWInst::BinOp operation = updateNamed(name, form.element);
  if (name == "cas" && given->getType()->isIntegerTy())
    old = ptx.builder.CreateExtractValue(
        ptx.builder.CreateAtomicCmpXchg(
            address, given, form.takeData(ptx), form.alignment(), ordering,
            AtomicCmpXchgInst::getStrongestFailureOrdering(ordering),
            form.scope),
        0);
  else if (operation != AtomicRMWInst::BAD_BINOP)
    old = ptx.builder.CreateAtomicRMW(operation, address, given,
                                      form.alignment(), ordering, form.scope);
  else
    return ptx.refuse("'." + name + "' has no form for that type");
  form.takePolicy(ptx);
  if (to && to->kind != PtxTerm::Sink)
    scatter(ptx, *to, old, form.count, form.element.isSigned());
}

void lowerFence(PtxLowering &ptx) {
  AtomicOrdering ordering = orderingNamed(
      ptx.takeOneOf({"sc", "acq_rel", "acquire", "release"}),
      ptx.mnemonic == "membar" ? AtomicOrdering::SequentiallyConsistent
                               : AtomicOrdering::AcquireRelease);
  ptx.builder.CreateFence(ordering, takeScope(ptx, "sys"));
}

/// A run has no caches, so all policies are one.
void lowerCacheHint(PtxLowering &ptx) {
  if (ptx.mnemonic == "createpolicy")
    ptx.write(ptx.takeOperand(), ptx.builder.getInt64(0));
  ptx.modifiers.clear();
  while (ptx.hasOperand())
    ptx.takeOperand();
}

} // namespace

bool lowerPtxAccess(PtxLowering &ptx) {
  if (any_of(std::array{"async", "bulk", "proxy", "mbarrier_init",
                        "sync_restrict"},
             [&](StringRef each) { return ptx.instruction.has(each); }))
    return false;
  auto lower =
      StringSwitch<void (*)(PtxLowering &)>(ptx.mnemonic)
          .Case("mov", lowerMove)
          .Case("cvta", lowerSpaceConversion)
          .Cases({"ld", "ldu"}, lowerLoad)
          .Case("st", lowerStore)
          .Cases({"atom", "red"}, lowerAtomic)
          .Cases({"fence", "membar"}, lowerFence)
          .Cases({"createpolicy", "prefetch", "prefetchu", "applypriority"},
                 lowerCacheHint)
          .Default(nullptr);
  if (lower)
    lower(ptx);
  return lower != nullptr;
}

} // namespace llvmlsp::run
