#include "Rules/Call/Rules.h"

namespace llvmlsp {

void checkLibraryCall(BodyCheck &check, const Call &call) {
  if (!call.callsDeclaration() ||
      checkCallOfPrototype(check, call.op, call.callee))
    return;
  checkStrings(check, call.op, call.callee);
  checkFormat(check, call.op, call.callee);
}

} // namespace llvmlsp
