#include "Findings/LinkMismatch.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace llvmlsp {
namespace {

bool isExtended(const PassedValue &value) {
  return value.form == PassedValue::SignExtend ||
         value.form == PassedValue::ZeroExtend;
}

bool isAddressOrInteger(PassedScalar scalar) {
  return scalar.kind == PassedScalar::Pointer ||
         scalar.kind == PassedScalar::Integer;
}

std::string describeForm(const PassedValue &value) {
  return value.form == PassedValue::Plain
             ? "no attribute"
             : ("'" + kFormAttributes[value.form] + "'").str();
}

std::vector<PassedScalar> scalarsOf(ArrayRef<PassedValue> values) {
  std::vector<PassedScalar> all;
  for (const PassedValue &value : values)
    llvm::append_range(all, value.scalars);
  return all;
}

/// Returns the type of a function, with the attributes that belong to it.
std::string describeSignature(const SymbolInterface &function) {
  std::string text = "'" + function.type + "'";
  StringRef joint = ", with ";
  for (auto [index, parameter] : llvm::enumerate(function.parameters))
    if (parameter.form != PassedValue::Plain)
      text += llvm::formatv("{0}{1} on parameter {2}",
                            std::exchange(joint, " and "),
                            describeForm(parameter), index + 1);
  return text;
}

/// Backends pass an integer that is wider than a pointer as several words.
SymbolInterface withWords(SymbolInterface function) {
  uint32_t word = function.pointerBits;
  auto split = [&](PassedValue &value) {
    for (PassedScalar scalar : std::exchange(value.scalars, {}))
      if (scalar.kind == PassedScalar::Integer && scalar.bits == 2 * word)
        value.scalars.insert(value.scalars.end(), 2, {scalar.kind, word});
      else
        value.scalars.push_back(scalar);
  };
  split(function.value);
  std::ranges::for_each(function.parameters, split);
  return function;
}

class LinkComparison {
public:
  LinkComparison(const SymbolInterface &declared,
                 const SymbolInterface &defined, StringRef path)
      : declared(declared), defined(defined), path(path) {}

  std::vector<LinkFinding> run() && {
    if (declared.kind == SymbolInterface::Function)
      compareFunctions();
    // A global may be declared only for the address of a function.
    else if (defined.kind != SymbolInterface::Function)
      compareGlobals();
    return std::move(found);
  }

private:
  template <typename... Values>
  LinkFinding &report(Range range, const char *format, Values &&...values) {
    std::string place = llvm::sys::path::filename(path).str();
    if (defined.line != 0)
      place += ":" + std::to_string(defined.line);
    return found.emplace_back(LinkFinding{
        {.code = Code::LinkMismatch,
         .range = range,
         .message =
             "@" + declared.name + " in " + place + " " +
             llvm::formatv(format, std::forward<Values>(values)...).str(),
         .op = declared.op}});
  }

  bool hasSameSizes() const {
    return declared.pointerBits == defined.pointerBits;
  }
  bool toleratesSurplus() const {
    return declared.toleratesSurplus && defined.toleratesSurplus;
  }

  bool arePassedAlike(ArrayRef<PassedScalar> ours,
                      ArrayRef<PassedScalar> theirs) const {
    return std::ranges::equal(ours, theirs, [&](auto one, auto other) {
      if (one.kind == PassedScalar::Other || other.kind == PassedScalar::Other)
        return true;
      if (one.kind != PassedScalar::Pointer &&
          other.kind != PassedScalar::Pointer)
        return one.kind == other.kind && one.bits == other.bits;
      // An address and an integer of its width are passed alike.
      return isAddressOrInteger(one) && isAddressOrInteger(other) &&
             (one.bits == other.bits || !hasSameSizes());
    });
  }

  void compareGlobals() {
    const PassedValue &ours = declared.value, &theirs = defined.value;
    if (declared.kind != defined.kind) {
      report(declared.range,
             "is {0}thread-local, so the two reach it in different ways; "
             "declare it {1} 'thread_local'",
             defined.kind == SymbolInterface::Global ? "not " : "",
             defined.kind == SymbolInterface::Global ? "without" : "with");
      return;
    }
    if (!hasSameSizes() || ours.bytes == 0 || theirs.bytes == 0)
      return;
    // C declares only the start of an array of unknown length, and clang only
    // the first field of a `type_info`.
    bool areScalars = ours.scalars.size() == 1 && theirs.scalars.size() == 1;
    if (ours.bytes > theirs.bytes || (ours.bytes < theirs.bytes && areScalars))
      report(declared.range,
             "has {0} bytes, not {1}, so an access {2}; declare it as '{3}'",
             theirs.bytes, ours.bytes,
             ours.bytes > theirs.bytes ? "may run past its end"
                                       : "reaches only a part of it",
             defined.type);
  }

  void compareFunctions() {
    if (defined.kind != SymbolInterface::Function) {
      report(declared.range, "is a global and not a function, so a call would "
                             "run its data; declare it as a global");
      return;
    }
    if (declared.convention != defined.convention)
      report(declared.range,
             "has the convention '{0}', not '{1}', so a call is undefined and "
             "the optimiser may delete it; give both the same",
             defined.convention, declared.convention);
    if (!compareStructReturn())
      return;
    compareParameters();
    compareResults();
    checkMemoryEffects();
  }

  void checkMemoryEffects() {
    for (auto [index, parameter] : llvm::enumerate(defined.parameters))
      if (Effects broken = parameter.effects & declared.forbidden;
          broken && parameter.form != PassedValue::ByVal) {
        report(declared.memoryEffects,
               "{0} through parameter {1}, which 'argMem' rules out, so its "
               "calls may be merged, moved or deleted; widen the attribute",
               broken & effect::kWrites ? "writes" : "reads", index + 1);
        return;
      }
  }

  /// Returns false if only one of the two has a result in memory, since then
  /// nothing else lines up.
  bool compareStructReturn() {
    auto returnsInMemory = [](const SymbolInterface &function) {
      return std::ranges::count(function.parameters, PassedValue::StructReturn,
                                &PassedValue::form) > 0;
    };
    if (!returnsInMemory(defined) || returnsInMemory(declared) ||
        declared.parameters.size() >= defined.parameters.size() ||
        declared.value.scalars.empty())
      return true;
    report(declared.value.range,
           "returns this through an 'llvm.sret' pointer, and the caller may "
           "look for it in registers; declare it as {0}",
           describeSignature(defined));
    return false;
  }

  void compareParameters() {
    ArrayRef<PassedValue> ours = declared.parameters,
                          theirs = defined.parameters;
    if (defined.isVariadic && !declared.isVariadic) {
      report(declared.range,
             "is variadic, and a call that is not made as such may pass values "
             "where it does not look; declare it as {0}",
             describeSignature(defined));
      return;
    }
    // A struct may stand for its fields, so the values are paired by the place
    // of their first scalar.
    if (arePassedAlike(scalarsOf(ours), scalarsOf(theirs))) {
      for (size_t ourPlace = 0, theirPlace = 0;
           !ours.empty() && !theirs.empty();) {
        if (ourPlace == theirPlace && ours.front().scalars.size() == 1 &&
            theirs.front().scalars.size() == 1)
          compareAttributes(ours.front(), theirs.front());
        if (ourPlace <= theirPlace)
          ourPlace += ours.consume_front().scalars.size();
        else
          theirPlace += theirs.consume_front().scalars.size();
      }
      return;
    }
    // Old C declares any function with `...` alone, and flang passes the length
    // of each string after the other arguments.
    bool isCountRight =
        ours.size() > theirs.size()
            ? toleratesSurplus() && !defined.isVariadic
            : ours.size() == theirs.size() || declared.isVariadic;
    if (!isCountRight) {
      report(declared.range,
             "takes {0} parameter{1}, not {2}, so it and its caller exchange "
             "other values; declare it as {3}",
             theirs.size(), theirs.size() == 1 ? "" : "s", ours.size(),
             describeSignature(defined));
      return;
    }
    for (auto [our, their] : llvm::zip(ours, theirs))
      if (arePassedAlike(our.scalars, their.scalars))
        compareAttributes(our, their);
      else
        report(our.range,
               "takes '{0}' here, not '{1}', so it and its caller exchange "
               "wrong values; declare it as {2}",
               their.type, our.type, describeSignature(defined));
  }

  void compareResults() {
    const PassedValue &ours = declared.value, &theirs = defined.value;
    if (ours.scalars.empty() && toleratesSurplus())
      return;
    if (theirs.scalars.empty() && !ours.scalars.empty())
      report(ours.range, "returns nothing, so the caller gets whatever a "
                         "register holds; declare it without a result");
    else if (!arePassedAlike(ours.scalars, theirs.scalars))
      report(ours.range,
             "returns '{0}' here, not '{1}', so it and its caller exchange "
             "wrong values; declare the result as '{0}'",
             theirs.type, ours.type);
    else if (isExtended(ours) && ours.heedsExtension &&
             ours.form != theirs.form)
      report(ours.range,
             "has {0} on its result, so the caller relies on bits that it does "
             "not set; give both the same",
             describeForm(theirs));
  }

  void compareAttributes(const PassedValue &ours, const PassedValue &theirs) {
    // An extension that the callee does not rely on does no harm.
    bool isHarmless = isExtended(theirs) ? !theirs.heedsExtension
                                         : theirs.form == PassedValue::Plain &&
                                               isExtended(ours);
    if (ours.form != theirs.form && !isHarmless) {
      LinkFinding &link =
          report(ours.range,
                 "has {0} here, and the declaration has {1}, so the two may "
                 "expect the value in different forms; give both the same",
                 describeForm(theirs), describeForm(ours));
      link.isMendedByCalls = ours.form == PassedValue::Plain;
      if (StringRef attribute = kFormAttributes[theirs.form];
          ours.form == PassedValue::Plain && isExtended(theirs) &&
          ours.insertion)
        link.finding.offer("Add '" + attribute + "'",
                           {ours.insertion->of(attribute)});
    } else if (hasSameSizes() && ours.bytes != 0 && theirs.bytes != 0 &&
               (ours.form == PassedValue::ByVal ? ours.bytes != theirs.bytes
                                                : ours.bytes < theirs.bytes)) {
      report(
          ours.range,
          "has {0} of {1} bytes here, not {2}, so it may use other memory than "
          "the caller provides; give both the same type",
          describeForm(theirs), theirs.bytes, ours.bytes);
    } else if (theirs.form != PassedValue::ByVal) {
      for (const Promise &promise : ours.promises)
        checkPromise(promise, theirs.effects & forbiddenBy(promise.kind));
    }
  }

  void checkPromise(const Promise &promise, Effects broken) {
    if (!broken)
      return;
    StringRef attribute = attributeOf(promise.kind);
    Finding &finding =
        report(promise.range,
               "{0}, despite '{1}', so callers may be optimised as if it did "
               "not; change the body, or remove the attribute",
               broken & effect::kEscapes  ? "keeps or returns this pointer"
               : broken & effect::kWrites ? "writes through this pointer"
                                          : "reads through this pointer",
               attribute)
            .finding;
    if (!promise.removal.empty())
      finding.offer("Remove " + attribute, promise.removal);
  }

  const SymbolInterface &declared, &defined;
  StringRef path;
  std::vector<LinkFinding> found;
};

} // namespace

std::vector<LinkFinding> findLinkMismatches(const SymbolInterface &declared,
                                            const SymbolInterface &defined,
                                            StringRef path) {
  if (declared.kind == SymbolInterface::Function &&
      declared.pointerBits == defined.pointerBits)
    return LinkComparison(withWords(declared), withWords(defined), path).run();
  return LinkComparison(declared, defined, path).run();
}

} // namespace llvmlsp
