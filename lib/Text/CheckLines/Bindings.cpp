#include "CheckLines/Bindings.h"

#include "llvm/ADT/DenseMap.h"

namespace llvmlsp {
namespace {

class VariableBinder {
public:
  VariableBinder(StringRef text, const FileCheckOptions &options)
      : text(text), options(options) {
    for (StringRef each : options.definitions)
      latest[{nameDefinedBy(each), each.starts_with("#")}] = {
          VariableBinding::Option};
  }

  std::vector<VariableBinding> bindAll(ArrayRef<CheckDirective> checks) && {
    // FileCheck tries a `CHECK-NOT` once it has matched what follows: the next
    // check, or the whole of a group of `CHECK-DAG`s.
    SmallVector<const CheckDirective *> waiting;
    auto bindWaiting = [&] {
      for (const CheckDirective *check : waiting)
        bind(*check);
      waiting.clear();
    };
    while (!checks.empty()) {
      const CheckDirective &check = checks.consume_front();
      if (check.kind == CheckDirective::Not) {
        waiting.push_back(&check);
        continue;
      }
      bind(check);
      if (check.kind != CheckDirective::Dag || checks.empty() ||
          checks.front().kind != CheckDirective::Dag)
        bindWaiting();
      if (check.kind == CheckDirective::Label && options.scopesVariables)
        ++scope;
    }
    bindWaiting();
    return std::move(bindings);
  }

private:
  struct LatestValue {
    VariableBinding::Source source = VariableBinding::Undefined;
    Range definition = {};
    unsigned scope = 0;
  };
  /// A string and a number of one name are two variables.
  using NameAndKind = std::pair<StringRef, unsigned>;

  NameAndKind keyOf(const VariableMention &mention) const {
    return {mention.name.in(text), mention.isNumeric};
  }

  VariableBinding lookUp(const VariableMention &use) const {
    LatestValue value = latest.lookup(keyOf(use));
    if (value.source != VariableBinding::Undefined && value.scope != scope &&
        text[use.name.begin] != '$')
      value.source = VariableBinding::Forgotten;
    return {use, value.source, value.definition};
  }

  void bind(const CheckDirective &check) {
    llvm::SmallDenseMap<NameAndKind, Range, 8> own;
    SmallVector<VariableMention> usesOfEarlier;
    for (const VariableMention &each : check.variables) {
      if (each.isDefinition)
        own[keyOf(each)] = each.name;
      // Only a string can be used in the check that defines it.
      if (each.isDefinition || (!each.isNumeric && own.contains(keyOf(each)))) {
        bindings.push_back({each, VariableBinding::Check, own[keyOf(each)]});
      } else {
        bindings.push_back(lookUp(each));
        usesOfEarlier.push_back(each);
      }
    }
    // A `CHECK-NOT` matches nothing in a test that passes.
    if (check.kind == CheckDirective::Not)
      return;
    for (const auto &[key, name] : own)
      latest[key] = {VariableBinding::Check, name, scope};
    for (const VariableMention &use : usesOfEarlier)
      if (check.count > 1 && own.contains(keyOf(use)))
        bindings.push_back(lookUp(use));
  }

  StringRef text;
  const FileCheckOptions &options;
  llvm::DenseMap<NameAndKind, LatestValue> latest;
  /// The number of labels so far at which variables were forgotten.
  unsigned scope = 0;
  std::vector<VariableBinding> bindings;
};

} // namespace

std::vector<VariableBinding> bindVariables(StringRef text,
                                           const FileCheckCall &call) {
  return VariableBinder(text, call.options).bindAll(call.checks);
}

StringRef nameDefinedBy(StringRef definition) {
  // A number's name follows a `#` and perhaps a format, as in `#%x,N=10`.
  StringRef name = definition.split('=').first;
  return name.substr(name.find_last_of("#,") + 1).trim();
}

} // namespace llvmlsp
