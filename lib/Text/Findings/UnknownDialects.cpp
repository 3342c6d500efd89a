#include "Findings/UnknownDialects.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

constexpr StringRef kConsequence =
    "' is not registered, so its ops, types and attributes are not checked; "
    "the ops around and inside them are";

constexpr StringRef kCannotExpress = "MLIR 22 cannot express ",
                    kLeftOut = ", so it is not checked or translated";

std::string inexpressibleMessage(StringRef what) {
  return (kCannotExpress + what + kLeftOut).str();
}

std::string unknownDialectMessage(StringRef dialect) {
  return ("dialect '" + dialect + kConsequence).str();
}

std::string unknownExtensionMessage(StringRef dialect) {
  return "an extension of " + unknownDialectMessage(dialect);
}

void UnknownDialects::add(const Finding &finding) {
  assert(finding.code == Code::UnknownDialect);
  if (StringRef what = finding.message;
      what.consume_front(kCannotExpress) && what.consume_back(kLeftOut))
    return (void)inexpressible.insert(what.str());
  StringRef name =
      StringRef(finding.message).split('\'').second.split('\'').first;
  (finding.message == unknownExtensionMessage(name) ? extended : dialects)
      .insert(name.str());
}

std::string UnknownDialects::sentence() const {
  std::vector<std::string> names(dialects.begin(), dialects.end());
  for (const std::string &dialect : extended)
    names.push_back("extensions of " + dialect);
  std::vector<std::string> clauses;
  if (!names.empty())
    clauses.push_back("these dialects are not registered, so their ops, types "
                      "and attributes are not checked: " +
                      llvm::join(names, ", "));
  if (!inexpressible.empty())
    clauses.push_back(
        "MLIR 22 cannot express these, so they are not checked: " +
        llvm::join(inexpressible, ", "));
  return llvm::join(clauses, "; ");
}

} // namespace llvmlsp
