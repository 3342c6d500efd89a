// Works out which definition each use of a FileCheck variable reads.
#pragma once

#include "CheckLines/TestChecks.h"

namespace llvmlsp {

/// A mention of a variable, and where its value comes from.
struct VariableBinding {
  enum Source : uint8_t {
    /// A check defines it, at `definition`. A definition is bound to itself.
    Check,
    /// A `-D` option defines it.
    Option,
    /// It was defined, but `--enable-var-scope` has forgotten it at a label.
    Forgotten,
    Undefined,
  };

  VariableMention mention;
  Source source = Undefined;
  Range definition = {};
};

/// Returns a binding for each mention in the call's checks, in the order in
/// which FileCheck evaluates them. A use in a `CHECK-COUNT` that also defines
/// the variable has two.
std::vector<VariableBinding> bindVariables(StringRef text,
                                           const FileCheckCall &call);

/// Returns the name that a `-D` option defines, given what follows the `-D`.
StringRef nameDefinedBy(StringRef definition);

} // namespace llvmlsp
