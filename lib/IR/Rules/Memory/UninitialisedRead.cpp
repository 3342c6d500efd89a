#include "Rules/Memory/Rules.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

/// Whether anything can have written to `size` bytes at the place, before `op`
/// first runs.
static bool mayBeWritten(MemoryModel &memory, const Place &place,
                         std::optional<int64_t> size, Operation *op) {
  auto writesElsewhere = [&](Operation *writer) {
    auto store = dyn_cast<LLVM::StoreOp>(writer);
    if (!store || !size || !place.offset() ||
        !pointerFields(store.getValue().getType()).empty())
      return false;
    std::optional<int64_t> written =
        memory.facts.layout.accessSizeOf(store.getValue().getType());
    return written &&
           memory.places.ifAll({store.getAddr()}, [&](const Place &each) {
             return each.offset() &&
                    (*each.offset() + *written <= *place.offset() ||
                     *place.offset() + *size <= *each.offset());
           });
  };
  ArrayRef<Operation *> writers = memory.writersOf(*place.object);
  if (!memory.order.canAnyPrecede(writers, op))
    return false;
  // To tell the bytes apart costs a look at each writer.
  if (!size || !place.offset() || place.object->size == size ||
      writers.size() > kMostOrigins)
    return true;
  return memory.order.canAnyPrecede(
      llvm::filter_to_vector(writers, std::not_fn(writesElsewhere)), op);
}

/// A copy of such an object may take in padding, or fields that are set later.
static bool mayHaveGaps(Type type) {
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type))
    return array.getElementType().isInteger(8) ||
           mayHaveGaps(array.getElementType());
  return isa<LLVM::LLVMStructType>(type);
}

bool checkInitialisation(BodyCheck &check, const Access &access) {
  MemoryModel &memory = check.memory;
  auto load = dyn_cast<LLVM::LoadOp>(access.op());
  if (!load || load.getVolatile_() || !access.size)
    return false;
  std::optional<Place> place =
      memory.places.ifAll({access.pointer()}, [&](const Place &each) {
        if (each.object->kind != Object::Slot ||
            mayBeWritten(memory, each, access.size, load))
          return false;
        bool isReturned =
            access.size > 1 &&
            llvm::any_of(load->getUsers(), llvm::IsaPred<LLVM::ReturnOp>);
        return isReturned ||
               isNeeded(load, !mayHaveGaps(
                                  cast<LLVM::AllocaOp>(each.object->definition)
                                      .getElemType()));
      });
  if (place)
    check.noteObject(
        check.report(
            Code::UninitialisedRead, *access.operand,
            llvm::formatv(
                "nothing can have written these bytes of {0} when this first "
                "runs, so it gives an undefined value; store to them first",
                check.nameOf(*place->object))),
        *place->object);
  return place.has_value();
}

void suspectInitialisation(BodyCheck &check, OpOperand &argument,
                           const Place &place) {
  Operation *call = argument.getOwner();
  auto isSameObject = [&](OpOperand &other) {
    return &other != &argument &&
           llvm::any_of(pointerFields(other.get().getType()),
                        [&](const FieldPath &path) {
                          return llvm::is_contained(
                              llvm::map_range(
                                  check.memory.places.of({other.get(), path}),
                                  std::mem_fn(&Place::object)),
                              place.object);
                        });
  };
  if (place.object->kind == Object::Slot &&
      !mayBeWritten(check.memory, place, std::nullopt, call) &&
      llvm::none_of(call->getOpOperands(), isSameObject))
    check.suspect(argument, {Code::UninitialisedRead,
                             check.declarationOf(*place.object)});
}

} // namespace llvmlsp
