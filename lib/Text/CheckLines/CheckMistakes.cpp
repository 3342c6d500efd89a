#include "CheckLines/CheckMistakes.h"

#include "Base/Spelling.h"
#include "CheckLines/Bindings.h"
#include "CheckLines/DeadChecks.h"
#include "CheckLines/RefusedPatterns.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace llvmlsp {
namespace {

/// Finds the uses of variables that have no value when FileCheck needs one.
class UndefinedUses {
public:
  UndefinedUses(const TestChecks &test, ArrayRef<StrayComment> misspelt,
                ArrayRef<Range> refusedPatterns, std::vector<Finding> &findings)
      : test(test), findings(findings) {
    for (const StrayComment &comment : misspelt)
      for (const VariableMention &each : variablesOf(comment, test.text))
        if (each.isDefinition)
          addLostDefinition(each.name.in(test.text), each.name.begin);
    // Any word of a refused pattern may be a definition that is being typed.
    auto isInName = [](char c) {
      return llvm::isAlnum(c) || c == '_' || c == '$';
    };
    for (Range pattern : refusedPatterns)
      for (StringRef rest = pattern.in(test.text); !rest.empty();) {
        StringRef word = rest.take_while(isInName);
        addLostDefinition(word, pattern.begin);
        rest = rest.substr(word.size()).drop_until(isInName);
      }
  }

  void addThoseOf(const FileCheckCall &call) {
    if (!call.isExact)
      return;
    std::vector<VariableBinding> bindings = bindVariables(test.text, call);
    for (auto [index, use] : llvm::enumerate(bindings)) {
      Range range = use.mention.name;
      if (use.source == VariableBinding::Check ||
          use.source == VariableBinding::Option)
        continue;
      // A misspelt check is one mistake, however many variables it defines.
      auto lost = definedInVain.find(range.in(test.text));
      if ((lost != definedInVain.end() && lost->second < range.begin) ||
          !reported.insert(range.begin).second)
        continue;
      findings.push_back(
          use.source == VariableBinding::Forgotten
              ? forgotten(use)
              : undefined(call, use, ArrayRef(bindings).take_front(index)));
    }
  }

private:
  void addLostDefinition(StringRef name, Offset place) {
    Offset &first = definedInVain.try_emplace(name, place).first->second;
    first = std::min(first, place);
  }

  Finding forgotten(const VariableBinding &use) const {
    std::string name = use.mention.name.in(test.text).str();
    Finding finding = {Code::CheckVariableUndefined, use.mention.name,
                       "'--enable-var-scope' forgets '" + name +
                           "' at a label, so FileCheck fails here; define it "
                           "again, or name it '$" +
                           name + "' to keep it"};
    if (!use.definition.empty())
      finding.note(use.definition, "defined here, before the label");
    return finding;
  }

  Finding undefined(const FileCheckCall &call, const VariableBinding &use,
                    ArrayRef<VariableBinding> earlier) const {
    StringRef name = use.mention.name.in(test.text);
    auto guesses = nearestNames(name, namesToGuessFrom(call, use, earlier));
    std::string among = test.calls.size() == 1 ? ""
                                               : " of the RUN line on line " +
                                                     std::to_string(call.line);
    Finding finding = {Code::CheckVariableUndefined, use.mention.name,
                       "no earlier check" + among + " defines the " +
                           (use.mention.isNumeric ? "numeric " : "") +
                           "variable '" + name.str() +
                           "', so FileCheck fails here" + didYouMean(guesses)};
    for (StringRef guess : guesses)
      finding.offer("Change to '" + guess + "'",
                    {{use.mention.name, guess.str()}});
    return finding;
  }

  /// Returns the variables that the checks just above have given a value.
  SmallVector<StringRef>
  namesToGuessFrom(const FileCheckCall &call, const VariableBinding &use,
                   ArrayRef<VariableBinding> earlier) const {
    constexpr size_t kMostMentions = 200, kMostFindingsWithGuesses = 50;
    if (reported.size() > kMostFindingsWithGuesses)
      return {};
    // lit's configuration may have a label forget what stands before it.
    Offset label = 0;
    for (const CheckDirective &check : call.checks)
      if (check.kind == CheckDirective::Label &&
          check.prefix.begin < use.mention.name.begin)
        label = check.prefix.begin;
    SmallVector<StringRef> names;
    for (const VariableBinding &each : earlier.take_back(kMostMentions))
      if (StringRef name = each.mention.name.in(test.text);
          each.mention.isDefinition &&
          each.mention.isNumeric == use.mention.isNumeric &&
          name != use.mention.name.in(test.text) &&
          (each.mention.name.begin > label || name.starts_with("$")))
        names.push_back(name);
    return names;
  }

  const TestChecks &test;
  std::vector<Finding> &findings;
  /// Where a misspelt check first tries to define each name.
  llvm::StringMap<Offset> definedInVain;
  llvm::DenseSet<Offset> reported;
};

} // namespace

std::vector<Finding> findCheckMistakes(const Document &document) {
  TestChecks test = readTestChecks(document);
  std::vector<Finding> findings;
  if (test.calls.empty())
    return findings;
  std::vector<StrayComment> misspelt = addDeadChecks(test, findings);
  std::vector<Range> refused = addRefusedPatterns(
      test,
      misspelt.empty() ? Offset(test.text.size()) : misspelt.front().word.begin,
      findings);
  UndefinedUses uses(test, misspelt, refused, findings);
  for (const FileCheckCall &call : test.calls)
    uses.addThoseOf(call);
  return findings;
}

} // namespace llvmlsp
