// Each of these asks the `MemoryModel` one question.
#pragma once

#include "Rules/BodyCheck.h"

namespace llvmlsp {

// Each of these is true if it has found the access at fault.
bool checkBounds(BodyCheck &check, const Access &access);
bool checkScope(BodyCheck &check, const Access &access);
bool checkConstness(BodyCheck &check, const Access &access);
bool checkAlignment(BodyCheck &check, const Access &access);
bool checkInitialisation(BodyCheck &check, const Access &access);

// The same rules, for a pointer that is passed to a function with a body.
void suspectBounds(BodyCheck &check, mlir::OpOperand &argument,
                   const Place &place);
void suspectScope(BodyCheck &check, mlir::OpOperand &argument,
                  const Place &place);
void suspectConstness(BodyCheck &check, mlir::OpOperand &argument,
                      const Place &place);
void suspectAlignment(BodyCheck &check, mlir::OpOperand &argument,
                      const Place &place);
void suspectInitialisation(BodyCheck &check, mlir::OpOperand &argument,
                           const Place &place);

} // namespace llvmlsp
