#include "Rules/Asm/Rules.h"

namespace llvmlsp {

using namespace mlir;

namespace {

constexpr StringRef kKey = "elementtype";

bool isEmptyEntry(Attribute entry) {
  auto dictionary = dyn_cast<DictionaryAttr>(entry);
  return dictionary && dictionary.empty();
}

/// Whether the entries are on exactly the indirect operands, if the first entry
/// is taken to be the first operand's.
bool fitsUnshifted(const AsmStatement &statement, ArrayRef<Attribute> entries) {
  SmallVector<const Constraint *> takers = statement.operandConstraints();
  for (size_t i = 0; i < std::max(entries.size(), takers.size()); ++i)
    if ((i < entries.size() && !isEmptyEntry(entries[i])) !=
        (i < takers.size() && takers[i]->isIndirect))
      return false;
  return true;
}

/// Returns true if the list was written as though there were no shift.
bool reportShift(RuleContext &context, const AsmStatement &statement,
                 ArrayRef<Attribute> entries) {
  if (statement.attrsShift() == 0 || llvm::all_of(entries, isEmptyEntry))
    return false;
  bool fits = fitsUnshifted(statement, entries);
  if (!fits && isEmptyEntry(entries.front()))
    return false;

  Syntax list = statement.attrsSyntax();
  Finding &finding =
      context.report(Code::AsmOperandAttrs, list,
                     "when the op has no result, MLIR gives entry 0 of "
                     "'operand_attrs' to the return value and "
                     "entry 1 to the first operand, and LLVM refuses the "
                     "outcome; start the list with '{}'");
  if (Syntax first = list.element(0))
    finding.fixes.push_back(
        {"Insert '{}'", {TextEdit::insert(first.range().begin, "{}, ")}, fits});
  return true;
}

class EntryChecker {
public:
  EntryChecker(RuleContext &context, const AsmStatement &statement,
               size_t index)
      : context(context), statement(statement), index(index) {}

  /// Returns the entry's element type, or null if the entry is at fault. The
  /// entry must not be empty.
  Type check(Attribute entry) {
    auto dictionary = dyn_cast<DictionaryAttr>(entry);
    if (!dictionary) {
      reportNoDictionary(entry);
      return {};
    }
    bool hasOtherKey = false;
    for (NamedAttribute each : dictionary)
      if (each.getName() != kKey) {
        reportOtherKey(each, dictionary);
        hasOtherKey = true;
      }
    Attribute value = dictionary.get(kKey);
    if (!value)
      return {};
    auto type = dyn_cast<TypeAttr>(value);
    if (type && LLVM::isCompatibleType(type.getValue()))
      return hasOtherKey ? Type() : type.getValue();
    Syntax written = syntax().entry(kKey);
    report(written.value() ? written.value() : written,
           "'elementtype' must hold an LLVM type, such as 'i32'; the "
           "translator crashes on this");
    return {};
  }

  void reportNoOperand() {
    report(syntax(), "this entry of 'operand_attrs' has no operand, which LLVM "
                     "refuses: the op has " +
                         counted(statement.op->getNumOperands(), "operand"));
  }

private:
  Syntax syntax() const {
    return statement.source.resolved(statement.attrsSyntax().element(index));
  }

  Finding &report(Syntax where, const Twine &message) {
    return context.report(Code::AsmOperandAttrs, where, message);
  }

  void reportNoDictionary(Attribute entry) {
    Syntax written = statement.attrsSyntax().element(index);
    Finding &finding = report(
        written, "an entry of 'operand_attrs' must be '{}' or "
                 "'{elementtype = TYPE}'; the translator crashes on this");
    if (written && isa<TypeAttr>(entry))
      finding.fix("Wrap in '{elementtype = ...}'",
                  {TextEdit::insert(written.range().begin, "{elementtype = "),
                   TextEdit::insert(written.range().end, "}")});
    else if (written && isa<UnitAttr>(entry))
      finding.fix("Change to '{}'", {{written.range(), "{}"}});
  }

  void reportOtherKey(NamedAttribute attribute, DictionaryAttr dictionary) {
    StringRef name = attribute.getName();
    Syntax written = syntax().entry(name);
    Syntax key = written.takeFront();
    Finding &finding = report(
        key, "'operand_attrs' takes only 'elementtype'; the translator " +
                 Twine(dictionary.contains(kKey) ? "drops" : "crashes on") +
                 " '" + name + "'");
    if (!written)
      return;
    if (dictionary.size() == 1 && isa<TypeAttr>(attribute.getValue()))
      finding.fix("Rename to 'elementtype'", {{key.range(), kKey.str()}});
    else
      finding.offer("Remove '" + name + "'", written.removeElement());
  }

  RuleContext &context;
  const AsmStatement &statement;
  size_t index;
};

} // namespace

OperandEntries checkOperandAttrs(RuleContext &context,
                                 const AsmStatement &statement) {
  ArrayAttr list = statement.op.getOperandAttrsAttr();
  ArrayRef<Attribute> entries = list ? list.getValue() : ArrayRef<Attribute>();

  OperandEntries result;
  result.isSound = !reportShift(context, statement, entries);
  size_t shift = result.isSound ? statement.attrsShift() : 0;
  for (size_t operand = 0; operand < statement.op->getNumOperands(); ++operand)
    result.byOperand.push_back({Type(), operand + shift});

  for (auto [index, entry] : llvm::enumerate(entries)) {
    if (isEmptyEntry(entry))
      continue;
    EntryChecker checker(context, statement, index);
    Type type = checker.check(entry);
    bool hasOperand = index - shift < result.byOperand.size();
    // A missing operand that a constraint asks for is reported there.
    if (type && !hasOperand &&
        index - shift >= statement.operandConstraints().size())
      checker.reportNoOperand();
    if (hasOperand)
      result.byOperand[index - shift] = {type, index, /*isFaulty=*/!type};
    // The entry was meant for one of the operands, but it is unclear which.
    else
      for (OperandEntry &each : result.byOperand)
        each.isFaulty |= !each.elementType;
    result.isSound &= type && hasOperand;
  }
  return result;
}

} // namespace llvmlsp
