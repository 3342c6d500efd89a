#include "Run/Library/Process.h"

#include "Base/Limits.h"
#include "Run/Library/Catalogue.h"

#include "llvm/ADT/SetVector.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

/// Returns the functions of `llvm.global_ctors` or its like, by priority.
SmallVector<const Function *> functionsListedIn(StringRef name,
                                                const Module &module) {
  SmallVector<std::pair<uint64_t, const Function *>> entries;
  if (const GlobalVariable *list = module.getNamedGlobal(name);
      list && list->hasInitializer())
    for (const Value *each : list->getInitializer()->operand_values())
      if (const auto *entry = dyn_cast<ConstantStruct>(each))
        if (const auto *function = dyn_cast<Function>(
                entry->getOperand(1)->stripPointerCastsAndAliases()))
          entries.emplace_back(
              cast<ConstantInt>(entry->getOperand(0))->getZExtValue(),
              function);
  stable_sort(entries, less_first());
  return to_vector(make_second_range(entries));
}

/// The C library passes what it has, and a function takes what it wants of
/// that.
void callBack(const Function &function, Cell argument, Machine &machine) {
  SmallVector<HeldDatum> held;
  for (const Argument &parameter : function.args())
    if (const Shape &shape = machine.shapes.of(parameter.getType());
        shape.kind == Shape::Pointer)
      held.emplace_back(shape, std::exchange(argument, {}));
    else
      held.emplace_back(shape);
  machine.call(function, map_to_vector(held, std::mem_fn(&HeldDatum::get)));
}

struct ExitHandlers {
  std::vector<std::pair<const Function *, Cell>> pending;
};

struct JumpTargets {
  SetVector<const Step *> steps;
};

// A `jmp_buf` holds three numbers: which step, at which depth, in which call.

void setJump(const LibraryCall &call) {
  const Frame &frame = call.machine.frames.back();
  auto &steps = call.machine.state<JumpTargets>().steps;
  steps.insert(frame.step);
  std::array<uint64_t, 3> numbers = {
      static_cast<uint64_t>(find(steps, frame.step) - steps.begin()),
      call.machine.frames.size(), frame.start};
  for (auto [index, number] : enumerate(numbers))
    call.memory.storeInteger(offsetBy(call.pointer(0), index * 8), 64, number);
}

void longJump(const LibraryCall &call) {
  Machine &machine = call.machine;
  auto number = [&](unsigned index) -> uint64_t {
    return call.memory.loadInteger(offsetBy(call.pointer(0), index * 8), 64);
  };
  uint64_t step = number(0), depth = number(1), start = number(2),
           value = call.size(1);
  auto &steps = machine.state<JumpTargets>().steps;
  if (step >= steps.size() || depth - 1 >= machine.frames.size() ||
      machine.frames[depth - 1].start != start ||
      steps[step]->site->instruction->getFunction() !=
          &machine.frames[depth - 1].plan->callee)
    machine.fault(Code::UseAfterScope,
                  "this jumps into a call that has returned, or that 'setjmp' "
                  "has not saved");
  while (machine.frames.size() > depth)
    machine.abandonFrame();
  if (Datum result =
          steps[step]->site->result.in(machine.frames.back().slots.get());
      result.shape->cells)
    result.set(value ? value : 1);
  machine.diversion = steps[step] + 1;
}

struct Clock {
  uint64_t nanoseconds = 0;
};

/// Each reading moves the clock on by a millisecond, and nothing else does. So
/// a program reads the same times before and after a pass that saves work.
uint64_t readClock(const LibraryCall &call) {
  return call.machine.state<Clock>().nanoseconds += 1'000'000;
}
constexpr uint64_t kBillion = 1'000'000'000;

/// Writes a `timespec` or a `timeval`.
void storeTime(const LibraryCall &call, Cell to, uint64_t unit) {
  unsigned bits = call.cTypes().longType().bits;
  uint64_t now = readClock(call);
  call.memory.storeInteger(to, bits, now / kBillion);
  call.memory.storeInteger(offsetBy(to, bits / 8), bits, now % kBillion / unit);
}

Cell errnoAddress(Machine &machine) {
  return libraryObject("errno", 4, machine).pointer();
}

} // namespace

void runConstructors(Machine &machine) {
  for (const Function *destructor :
       functionsListedIn("llvm.global_dtors", machine.module))
    machine.state<ExitHandlers>().pending.emplace_back(destructor, Cell{});
  for (const Function *constructor :
       functionsListedIn("llvm.global_ctors", machine.module))
    callBack(*constructor, {}, machine);
}

void runExitHandlers(Machine &machine) {
  for (auto &pending = machine.state<ExitHandlers>().pending;
       !pending.empty();) {
    auto [function, argument] = pending.back();
    pending.pop_back();
    callBack(*function, argument, machine);
  }
}

Cell streamHandle(size_t number, Machine &machine) {
  return libraryObject(("FILE of " + kStreamNames[number].front()).str(), 0,
                       machine)
      .pointer();
}

void print(const Printed &printed, Machine &machine, StreamNumber stream) {
  StringRef text = printed.text;
  Streams &streams = machine.state<Streams>();
  if (streams.output.text.size() + streams.errors.size() + text.size() >
      limits::kRunOutputBytes)
    machine.limit("the program has printed over " +
                  Twine(limits::kRunOutputBytes / limits::kMebibyte) + " MiB");
  if (stream == kStandardError) {
    streams.errors += text;
    return;
  }
  if (streams.tracedByte &&
      *streams.tracedByte - streams.output.text.size() < text.size())
    streams.printer = machine.place();
  for (PrintedPart part : printed.parts) {
    part.range = part.range.shifted(streams.output.text.size());
    streams.output.parts.push_back(part);
  }
  streams.output.text += text;
}

void setErrno(int number, Machine &machine) {
  machine.memory.storeInteger(errnoAddress(machine), 32, number);
}

void addProcess(Catalogue &all) {
  auto end = [](const LibraryCall &call) {
    call.machine.end({Ending::Exited, static_cast<int>(call.integer(0))});
  };
  all.add("_exit _Exit", "v:i", end);
  all.add("exit", "v:i", [end](const LibraryCall &call) {
    runExitHandlers(call.machine);
    end(call);
  });
  all.add("abort", "v:", [](const LibraryCall &call) {
    call.machine.fault(Code::Aborted, "the program aborts");
  });
  all.add("__assert_fail __assertfail", "v:ppi", [](const LibraryCall &call) {
    std::string place =
        call.integer(2)
            ? formatv(", at {0}:{1}", call.string(1), call.integer(2)).str()
            : "";
    call.machine.fault(Code::Aborted,
                       "the assertion '" + call.string(0) + "' fails" + place);
  });
  auto atExit = [](const LibraryCall &call) {
    call.machine.state<ExitHandlers>().pending.emplace_back(
        &call.machine.functionAt(call.pointer(0)),
        call.arguments.size() > 1
            ? call.memory.objects.unborrowed(call.pointer(1))
            : Cell{});
  };
  all.add("atexit", "i:p", atExit);
  all.add("__cxa_atexit __cxa_thread_atexit", "i:pp", atExit);
  all.add("setjmp _setjmp __sigsetjmp sigsetjmp", "i:p", setJump);
  all.add("longjmp _longjmp siglongjmp __longjmp_chk", "v:pi", longJump);
  all.add("__errno_location __error _errno", "p:", [](const LibraryCall &call) {
    call.give(errnoAddress(call.machine));
  });

  // The environment is empty, and no signal ever comes.
  all.add("getenv secure_getenv", "p:p",
          [](const LibraryCall &call) { call.string(0); });
  all.add("signal __sysv_signal", "p:ip", [](const LibraryCall &) {});
  all.add("clock", "i:", [](const LibraryCall &call) {
    call.give(readClock(call) / 1000);
  });
  all.add("time", "i:p", [](const LibraryCall &call) {
    uint64_t seconds = readClock(call) / kBillion;
    call.give(seconds);
    if (call.pointer(0).bits)
      call.memory.storeInteger(call.pointer(0), call.cTypes().longType().bits,
                               seconds);
  });
  all.add("clock_gettime", "i:ip",
          [](const LibraryCall &call) { storeTime(call, call.pointer(1), 1); });
  all.add("gettimeofday", "i:p", [](const LibraryCall &call) {
    storeTime(call, call.pointer(0), 1000);
  });
  all.add("_mlir_ciface_nanoTime",
          "i:", [](const LibraryCall &call) { call.give(readClock(call)); });
  all.add("rtclock omp_get_wtime", "f:", [](const LibraryCall &call) {
    call.give(static_cast<double>(readClock(call)) / kBillion);
  });

  // There is one thread, so a lock is always free.
  all.add("pthread_mutex_init pthread_mutex_destroy pthread_mutex_lock "
          "pthread_mutex_trylock pthread_mutex_unlock "
          "pthread_mutexattr_init pthread_mutexattr_settype "
          "pthread_mutexattr_destroy",
          "i:p", [](const LibraryCall &) {});
}

} // namespace llvmlsp::run
