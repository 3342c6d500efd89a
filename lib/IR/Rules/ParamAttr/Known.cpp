#include "Rules/ParamAttr/Known.h"

namespace llvmlsp {

using llvm::Attribute;

static constexpr KnownAttr kKnownAttrs[] = {
    {"llvm.align", Attribute::Alignment,
     "The address is a multiple of this many bytes; otherwise it is poison.",
     "alignment"},
    {"llvm.alignstack", Attribute::StackAlignment,
     "If the argument is passed on the stack, its slot has this alignment.",
     "stackalignment"},
    {"llvm.allocalign", Attribute::AllocAlign,
     "The block that this allocator returns has the alignment given here."},
    {"llvm.allocptr", Attribute::AllocatedPointer,
     "This is the block that the allocator frees or resizes."},
    {"llvm.byref", Attribute::ByRef,
     "The argument is a value of this type, passed in memory without a copy."},
    {"llvm.byval", Attribute::ByVal,
     "The callee gets its own copy of the value of this type at the pointer."},
    {"llvm.dereferenceable", Attribute::Dereferenceable,
     "This many bytes at the pointer can be loaded without a trap, so loads "
     "may be moved ahead of their conditions."},
    {"llvm.dereferenceable_or_null", Attribute::DereferenceableOrNull,
     "Unless the pointer is null, this many bytes at it can be loaded without "
     "a trap."},
    {"llvm.elementtype", Attribute::ElementType,
     "Tells an intrinsic the type of what the pointer points to."},
    {"llvm.inalloca", Attribute::InAlloca,
     "The pointer is the address of the outgoing stack arguments, which the "
     "caller has built in place."},
    {"llvm.inreg", Attribute::InReg,
     "The value travels in a register, in a way that the target defines."},
    {"llvm.nest", Attribute::Nest,
     "The pointer is a static chain, which a trampoline can supply."},
    {"llvm.noalias", Attribute::NoAlias,
     "During the call, memory that is modified and is accessed through this "
     "pointer is accessed through no unrelated one. On a result: the memory is "
     "newly allocated.",
     "restrict"},
    {"llvm.nocapture", Attribute::Captures,
     "No copy of the pointer, and nothing about its address, outlives the "
     "call: it is not returned, thrown or stored away.",
     "captures"},
    {"llvm.nofree", Attribute::NoFree,
     "The function does not free the memory through this pointer."},
    {"llvm.nonnull", Attribute::NonNull,
     "The pointer is not null; a null one is poison."},
    {"llvm.noundef", Attribute::NoUndef,
     "No bit of the value is undef or poison; otherwise the behaviour is "
     "undefined."},
    {"llvm.preallocated", Attribute::Preallocated,
     "The pointer is to a stack argument of this type, set up by "
     "`llvm.call.preallocated.setup`."},
    {"llvm.range", Attribute::Range,
     "The value is at least the first bound and below the second, wrapping "
     "around; otherwise it is poison."},
    {"llvm.readnone", Attribute::ReadNone,
     "The function neither reads nor writes through this pointer."},
    {"llvm.readonly", Attribute::ReadOnly,
     "The function does not write through this pointer, so callers may keep "
     "what they have loaded from it."},
    {"llvm.returned", Attribute::Returned,
     "The function always returns this argument."},
    {"llvm.signext", Attribute::SExt,
     "The value is sign-extended to the width that the ABI requires.", "sext"},
    {"llvm.sret", Attribute::StructRet,
     "The pointer is where the function puts its result, of this type.",
     "structret"},
    {"llvm.writeonly", Attribute::WriteOnly,
     "The function reads through this pointer only what it has written, so "
     "callers may drop their earlier stores to it."},
    {"llvm.zeroext", Attribute::ZExt,
     "The value is zero-extended to the width that the ABI requires.", "zext"},
};
static_assert(std::ranges::is_sorted(kKnownAttrs, {}, [](const KnownAttr &a) {
  return std::string_view(a.name);
}));

ArrayRef<KnownAttr> knownAttrs() { return kKnownAttrs; }

const KnownAttr *findKnownAttr(StringRef name) {
  const KnownAttr *found =
      std::ranges::lower_bound(kKnownAttrs, name, {}, &KnownAttr::name);
  return found != std::end(kKnownAttrs) && found->name == name ? found
                                                               : nullptr;
}

} // namespace llvmlsp
