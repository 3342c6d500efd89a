#include "Run/Entry/Leaks.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace llvmlsp::run {

using namespace llvm;

std::vector<Clue> findLeaks(const Machine &machine, ArrayRef<Cell> held) {
  const Objects &objects = machine.memory.objects;
  SetVector<const Object *> reached;
  auto reach = [&](Cell pointer) {
    if (const Object *object = objects.of(pointer))
      reached.insert(object);
  };
  for_each(held, reach);
  for (const Frame &frame : machine.frames)
    for_each(ArrayRef(frame.slots.get(), frame.plan->routine->fresh.size()),
             reach);
  reached.insert_range(objects.stackFrom(0));
  for (const Object *object : objects.lasting())
    if (object->kind != Object::Heap)
      reached.insert(object);
  for (size_t done = 0; done < reached.size();)
    if (const Object &object = *reached[done++]; object.pointers)
      for (ProvenanceId id :
           ArrayRef(object.pointers.get(), object.size >> objects.wordShift))
        if (id)
          reach({0, id});

  struct Lost {
    uint64_t blocks = 0, bytes = 0;
  };
  MapVector<const Value *, Lost> byBirth;
  for (const Object *object : objects.lasting())
    if (!reached.contains(object)) {
      Lost &lost = byBirth[object->birth];
      ++lost.blocks;
      lost.bytes += object->size;
    }
  std::vector<Clue> leaks;
  for (auto [birth, lost] : byBirth)
    leaks.push_back(
        {birth,
         lost.blocks == 1
             ? formatv(
                   "the block of {0:N} bytes that this makes is never freed",
                   lost.bytes)
                   .str()
             : formatv("{0:N} blocks that this makes, of {1:N} bytes in all, "
                       "are never freed",
                       lost.blocks, lost.bytes)
                   .str()});
  return leaks;
}

} // namespace llvmlsp::run
