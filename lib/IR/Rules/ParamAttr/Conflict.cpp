// This file reports param-attr-conflict: attributes that LLVM refuses together.
// Its verifier has the pairs in its code, where they cannot be asked for.

#include "Rules/ParamAttr/Rules.h"

namespace llvmlsp {

using llvm::Attribute;

namespace {

struct Written {
  Parameter *parameter;
  const KnownAttr *known;
};

bool isOnePerSignature(const KnownAttr &known) {
  return llvm::is_contained(
      {Attribute::Nest, Attribute::Returned, Attribute::StructRet}, known.kind);
}

bool areExclusive(const KnownAttr &first, const KnownAttr &second) {
  auto bothIn = [&](std::initializer_list<Attribute::AttrKind> kinds) {
    return llvm::is_contained(kinds, first.kind) &&
           llvm::is_contained(kinds, second.kind);
  };
  if (bothIn({Attribute::StructRet, Attribute::InReg}))
    return false;
  return bothIn({Attribute::ByVal, Attribute::ByRef, Attribute::InAlloca,
                 Attribute::Preallocated, Attribute::Nest, Attribute::StructRet,
                 Attribute::InReg}) ||
         bothIn({Attribute::ReadNone, Attribute::ReadOnly,
                 Attribute::WriteOnly}) ||
         bothIn({Attribute::ZExt, Attribute::SExt}) ||
         bothIn({Attribute::InAlloca, Attribute::ReadOnly}) ||
         bothIn({Attribute::StructRet, Attribute::Returned});
}

bool conflict(Written a, Written b) {
  return a.parameter == b.parameter
             ? areExclusive(*a.known, *b.known)
             : a.known == b.known && isOnePerSignature(*a.known);
}

/// Reports whichever is written later, and returns that one.
Written report(RuleContext &context, Written first, Written second) {
  AttributeText firstText =
      textOf(context.source, *first.parameter, first.known->name);
  AttributeText secondText =
      textOf(context.source, *second.parameter, second.known->name);
  if (secondText.range < firstText.range) {
    std::swap(first, second);
    std::swap(firstText, secondText);
  }

  StringRef name = second.known->name;
  StringRef other = first.known->name;
  bool isRepeat = name == other;
  Finding &finding = context.report(
      Code::ParamAttrConflict, secondText.range,
      isRepeat
          ? "LLVM allows '" + name.str() + "' on only one argument; remove one"
          : "LLVM refuses '" + name.str() + "' together with '" + other.str() +
                "'; remove one");
  finding.note(firstText.range, "'" + other + "' is here");
  offerRemoval(finding, name, secondText);
  offerRemoval(finding, isRepeat ? "the earlier " + other.str() : other.str(),
               firstText);
  return second;
}

} // namespace

bool hasRoomFor(const Parameter &parameter, const KnownAttr &known) {
  return llvm::none_of(parameter.attrs, [&](mlir::NamedAttribute attr) {
    const KnownAttr *other = findKnownAttr(attr.getName());
    return other && (other == &known || areExclusive(*other, known));
  });
}

void checkAttrConflicts(RuleContext &context,
                        llvm::MutableArrayRef<Parameter> parameters) {
  // These are the attributes that later ones may conflict with.
  SmallVector<Written> kept;
  for (Parameter &parameter : parameters) {
    llvm::erase_if(
        kept, [](Written each) { return !isOnePerSignature(*each.known); });
    for (mlir::NamedAttribute attr : parameter.attrs.getValue()) {
      Written next = {&parameter, findKnownAttr(attr.getName())};
      if (!next.known)
        continue;
      Written *rival = llvm::find_if(
          kept, [&](Written each) { return conflict(each, next); });
      if (rival == kept.end()) {
        kept.push_back(next);
        continue;
      }
      Written loser = report(context, *rival, next);
      dropAttr(context, *loser.parameter, loser.known->name);
      if (loser.parameter == rival->parameter && loser.known == rival->known)
        *rival = next;
    }
  }
}

} // namespace llvmlsp
