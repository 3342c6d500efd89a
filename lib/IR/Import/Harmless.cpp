#include "Import/Harmless.h"

#include "llvm/IR/Attributes.h"
#include "llvm/IR/Instruction.h"

namespace llvmlsp {

using namespace llvm;

bool isHarmlessToDrop(Attribute attribute) {
  constexpr StringRef kStrings[] = {"alloc-family", "tune-cpu",
                                    "no-infs-fp-math", "no-nans-fp-math",
                                    "no-signed-zeros-fp-math"};
  if (attribute.isStringAttribute())
    return is_contained(kStrings, attribute.getKindAsString());
  // LLVM knows which attributes it may drop itself when it merges two calls.
  Attribute::AttrKind kind = attribute.getKindAsEnum();
  return !Attribute::intersectMustPreserve(kind) ||
         is_contained({Attribute::AllocKind, Attribute::AllocSize,
                       Attribute::Builtin, Attribute::Initializes,
                       Attribute::MinSize, Attribute::OptimizeForSize},
                      kind);
}

bool isHarmlessKeyword(StringRef keyword) {
  constexpr StringRef kPoisonFlags[] = {"nuw",      "nsw",     "nusw",
                                        "inbounds", "inrange", "exact",
                                        "disjoint", "nneg",    "samesign"};
  constexpr StringRef kFastMathFlags[] = {
      "fast", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc"};
  constexpr StringRef kOthers[] = {"tail", "dso_local", "unnamed_addr",
                                   "local_unnamed_addr"};
  return is_contained(kPoisonFlags, keyword) ||
         is_contained(kFastMathFlags, keyword) ||
         is_contained(kOthers, keyword);
}

bool isHarmlessMetadata(StringRef kind, const Value *holder) {
  // The language reference lets any pass drop the metadata of an instruction.
  constexpr StringRef kOnOthers[] = {"prof", "callback", "srcloc",
                                     "llvm.errno.tbaa"};
  return isa_and_present<Instruction>(holder) || is_contained(kOnOthers, kind);
}

} // namespace llvmlsp
