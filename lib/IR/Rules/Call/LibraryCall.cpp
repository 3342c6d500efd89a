#include "Rules/Call/Rules.h"

namespace llvmlsp {

void checkLibraryCall(BodyCheck &check, const Call &call) {
  if (!call.callsDeclaration() || hasWrongPrototype(check.context, call.callee))
    return;
  checkStrings(check, call);
  checkFormat(check, call);
}

} // namespace llvmlsp
