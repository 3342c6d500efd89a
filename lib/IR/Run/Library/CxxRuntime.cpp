// Exceptions and static variables, as the Itanium C++ ABI has them.

#include "Run/Library/Catalogue.h"
#include "Run/Library/TypeInfo.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

constexpr const char *kDeallocator = "__cxa_free_exception";

struct Exception {
  Cell object, type, destructor;
  const Value *thrower = nullptr;
  /// What the handler gets, which may be a base.
  Cell adjusted = {};
  unsigned handlers = 0;
  bool isInFlight = true;
};

struct Exceptions {
  std::map<uint64_t, Exception> byAddress;
  /// The caught exceptions, with the innermost last.
  std::vector<Exception *> caught;
  DenseMap<uint64_t, uint32_t> selectors;
};

Exception &exceptionAt(Cell object, Machine &machine) {
  machine.requireDefined(object.taint, "the exception");
  auto &all = machine.state<Exceptions>().byAddress;
  auto found = all.find(object.bits);
  if (found == all.end())
    machine.fault(Code::UseAfterFree,
                  "this is given no exception that is being thrown or handled");
  return found->second;
}

const LandingPadInst *padOf(const Frame &frame) {
  const auto *invoke = dyn_cast<InvokeInst>(frame.step->site->instruction);
  return invoke ? invoke->getUnwindDest()->getLandingPadInst() : nullptr;
}

/// Returns the selector of the clause that catches the exception, if one does.
std::optional<uint32_t> catchAt(const LandingPadInst &pad, Exception &exception,
                                Machine &machine) {
  for (unsigned index : seq(pad.getNumClauses())) {
    HeldDatum clause(machine.shapes.of(pad.getClause(index)->getType()));
    machine.evaluate(*pad.getClause(index), clause.get());
    auto catches = [&](Cell type) {
      std::optional<Cell> adjusted =
          type.bits ? adjustForHandler(exception.object, exception.type, type,
                                       machine)
                    : exception.object;
      exception.adjusted = adjusted.value_or(exception.object);
      return adjusted.has_value();
    };
    if (pad.isCatch(index) && catches(clause.get().cell()))
      return selectorOf(clause.get().cell(), machine);
    if (pad.isFilter(index) && none_of(clause.get().cells(), catches))
      return ~uint32_t{0};
  }
  return std::nullopt;
}

/// Nothing is unwound unless some frame catches the exception.
void requireHandler(Exception &exception, Machine &machine) {
  for (const Frame &frame : reverse(machine.frames))
    if (const LandingPadInst *pad = padOf(frame);
        pad && catchAt(*pad, exception, machine))
      return;
  machine.fault(Code::Aborted, "nothing catches this exception of the type '" +
                                   nameOfType(exception.type, machine) + "'");
}

/// Continues at the next landing pad that wants the exception.
void unwind(Exception &exception, Machine &machine) {
  for (;; machine.abandonFrame()) {
    const Frame &frame = machine.frames.back();
    if (const LandingPadInst *pad = padOf(frame))
      if (std::optional<uint32_t> selector = catchAt(*pad, exception, machine);
          selector || pad->isCleanup()) {
        machine.landing = {exception.object, Cell{selector.value_or(0)}};
        machine.diversion = frame.step + frame.step->site->edges[1];
        return;
      }
    if (frame.plan->isNounwind)
      machine.fault(Code::PromiseBroken,
                    "an exception leaves " + nameOf(frame.plan->callee) +
                        " here, though it is 'nounwind'",
                    {{exception.thrower, "it was thrown here"}});
  }
}

void throwNew(const LibraryCall &call) {
  Exception &exception =
      call.machine.state<Exceptions>().byAddress[call.pointer(0).bits];
  auto kept = [&](size_t index) {
    return call.memory.objects.unborrowed(call.pointer(index));
  };
  exception = {kept(0), kept(1), kept(2), call.instruction};
  requireHandler(exception, call.machine);
  unwind(exception, call.machine);
}

Exception &innermost(const LibraryCall &call) {
  auto &caught = call.machine.state<Exceptions>().caught;
  if (caught.empty())
    call.machine.fault(Code::Aborted, "no exception is being handled here");
  return *caught.back();
}

void throwAgain(const LibraryCall &call) {
  Exception &exception = innermost(call);
  exception.isInFlight = true;
  requireHandler(exception, call.machine);
  unwind(exception, call.machine);
}

void beginCatch(const LibraryCall &call) {
  Exception &exception = exceptionAt(call.pointer(0), call.machine);
  exception.isInFlight = false;
  ++exception.handlers;
  call.machine.state<Exceptions>().caught.push_back(&exception);
  call.give(exception.adjusted);
}

void endCatch(const LibraryCall &call) {
  Machine &machine = call.machine;
  Exceptions &all = machine.state<Exceptions>();
  Exception &exception = innermost(call);
  all.caught.pop_back();
  if (--exception.handlers > 0 || exception.isInFlight)
    return;
  Cell object = exception.object;
  if (exception.destructor.bits)
    machine.call(machine.functionAt(exception.destructor),
                 Datum{&machine.pointerShape(), &object});
  all.byAddress.erase(object.bits);
  call.memory.free(object, kDeallocator);
}

} // namespace

uint32_t selectorOf(Cell typeInfo, Machine &machine) {
  auto &selectors = machine.state<Exceptions>().selectors;
  return selectors.try_emplace(typeInfo.bits, selectors.size() + 1)
      .first->second;
}

void resumeUnwinding(Datum exception, Machine &machine) {
  unwind(exceptionAt(exception.cell(), machine), machine);
}

void addCxxRuntime(Catalogue &all) {
  all.add("__cxa_allocate_exception", "p:i", [](const LibraryCall &call) {
    call.give(allocateBlock(call, call.size(0), kDeallocator).pointer());
  });
  all.add("__cxa_free_exception", "v:p", [](const LibraryCall &call) {
    call.memory.free(call.pointer(0), kDeallocator);
  });
  all.add("__cxa_throw", "v:ppp", throwNew);
  all.add("__cxa_rethrow", "v:", throwAgain);
  all.add("__cxa_begin_catch", "p:p", beginCatch);
  all.add("__cxa_end_catch", "v:", endCatch);
  all.add("__cxa_get_exception_ptr", "p:p", [](const LibraryCall &call) {
    call.give(exceptionAt(call.pointer(0), call.machine).adjusted);
  });
  all.add("__dynamic_cast", "p:ppp", [](const LibraryCall &call) {
    call.give(castDynamically(call.pointer(0), call.pointer(1), call.pointer(2),
                              call.machine));
  });
  all.add("_Unwind_Resume", "v:p", [](const LibraryCall &call) {
    resumeUnwinding(call.arguments[0], call.machine);
  });
  all.add("_ZSt9terminatev __cxa_call_unexpected",
          "v:", [](const LibraryCall &call) {
            call.machine.fault(Code::Aborted,
                               "the program calls 'std::terminate'");
          });
  all.add("__cxa_pure_virtual __cxa_deleted_virtual",
          "v:", [](const LibraryCall &call) {
            call.machine.fault(Code::Aborted,
                               "this calls a virtual method that has no body");
          });
  all.add("_ZNSt9exceptionD2Ev _ZNSt9exceptionD1Ev _ZNSt8ios_base4InitC1Ev "
          "_ZNSt8ios_base4InitD1Ev _ZNSaIcEC1Ev _ZNSaIcEC2Ev _ZNSaIcEC1ERKS_ "
          "_ZNSaIcEC2ERKS_ _ZNSaIcED1Ev _ZNSaIcED2Ev __cxa_guard_abort",
          "?:p", [](const LibraryCall &) {});
  all.add("__cxa_guard_acquire", "i:p", [](const LibraryCall &call) {
    call.give(call.memory.loadInteger(call.pointer(0), 8) == 0);
  });
  all.add("__cxa_guard_release", "v:p", [](const LibraryCall &call) {
    call.memory.storeInteger(call.pointer(0), 8, 1);
  });
}

} // namespace llvmlsp::run
