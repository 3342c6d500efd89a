// An interpreter of LLVM IR that stops at the first undefined behaviour.
#pragma once

#include "Run/Machine/Concurrency.h"
#include "Run/Machine/Promises.h"
#include "Run/Machine/Routine.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"

#include <any>
#include <typeindex>

namespace llvmlsp::run {

/// Why a run has stopped before its function returned.
struct Ending {
  enum Kind : uint8_t {
    Exited,
    Fault,
    /// The interpreter cannot know what happens. That is never a fault.
    Unsupported,
    Limit,
    /// The run must be made again with `Memory::writeLog`.
    NeedsWriteLog,
    /// The run must be made again with `Memory::tracksAllNoalias`.
    NeedsNoaliasLog,
  };

  Kind kind = Exited;
  int exitStatus = 0;
  Code code = {};
  Clue what = {};
  /// Where the value or the memory came from, and then the calls.
  std::vector<Clue> clues = {};

  /// Returns the fault of a value with that origin, on which `use` relies. A
  /// race is reported on its own op.
  static Ending of(const Origin &origin, std::optional<Clue> use);
};

/// The interface of the code that runs the machine. A run has a process of its
/// own, so nothing has to be unwound or freed when it ends.
class Host {
public:
  virtual ~Host() = default;

  /// This must end the process.
  virtual void end(const Ending &ending) = 0;
  /// This is called every few milliseconds.
  virtual void showProgress(uint64_t /*steps*/) {}

  /// If this returns true, `observe` is called each time that the instruction
  /// has run, or just before that for a terminator, and for an argument or a
  /// block when its function or the block starts.
  virtual bool wantsToObserve(const llvm::Value &) { return false; }
  virtual void observe(const llvm::Value &, Datum /*value*/) {}
};

struct Frame {
  const CallPlan *plan = nullptr;
  std::unique_ptr<Cell[]> slots;
  /// The current step. It is kept up to date only off the quick paths.
  const Step *step = nullptr;
  /// This distinguishes the call from a later one at the same depth.
  uint64_t start = 0;
  /// The state to restore when the call returns.
  uint32_t stackDepth = 0, borrowCount = 0;
  uint64_t outerReadFloor = 0, outerWriteFloor = 0;
  /// The function has stack slots, and has made a `tail` call that is running.
  bool isInTailCall = false;
  /// Where the call's result goes, if no instruction has made the call.
  std::optional<Datum> hostResult;
};

/// The calls of one thread.
struct CallStack {
  std::vector<Frame> frames;
  std::vector<Borrow *> borrows;
  std::vector<Object *> objects;
  uint64_t readFloor = 0, writeFloor = 0;
};

/// One value of each type, which is made when it is first asked for.
class States {
public:
  template <typename State>
  State &get() {
    std::any &held = all[typeid(State)];
    return held.has_value() ? *std::any_cast<State>(&held)
                            : held.emplace<State>();
  }

private:
  std::map<std::type_index, std::any> all;
};

class Machine {
public:
  /// The module must have its data layout.
  Machine(const llvm::Module &module, Host &host, unsigned vscale,
          uint64_t mostSteps);

  /// Runs a function to its end. The library may call this too.
  HeldDatum call(const llvm::Function &function, ArrayRef<Datum> arguments);
  /// Enters a function that is defined, and returns its first step.
  const Step *begin(const llvm::Function &function, ArrayRef<Datum> arguments,
                    Datum result);
  /// Runs until that function returns, or a builtin calls `pause`.
  void proceed(const Step *step);
  void pause();
  /// Switches to another thread's call stack.
  void swapStack(CallStack &other);
  /// Returns what a pointer calls, or ends the run.
  const llvm::Function &functionAt(Cell pointer);

  /// Returns the address of a global, which is made when it is first needed.
  Cell addressOf(const llvm::GlobalValue &global);
  void evaluate(const llvm::Constant &constant, Datum result);

  /// Each of these ends the run at the current instruction.
  [[noreturn]] void end(Ending ending);
  [[noreturn]] void fault(Code code, const Twine &message,
                          ArrayRef<Clue> clues = {});
  [[noreturn]] void unsupported(const Twine &message);
  [[noreturn]] void limit(const Twine &message);
  /// Ends the run if there is a taint. `subject` is a phrase such as "the
  /// divisor".
  void requireDefined(TaintId taint, const Twine &subject) {
    if (taint)
      failForTaint(taint, subject);
  }

  /// Returns the current instruction, or null.
  const llvm::Value *place() const;
  /// Calls `Taints::poison` for the current instruction.
  TaintId poison(const char *reason, ArrayRef<Datum> operands = {},
                 Code code = Code::PoisonUsed) {
    return taints.poison(place(), reason, operands, code);
  }

  /// Counts work that the library does as steps.
  void spend(uint64_t steps) {
    fuel -= static_cast<int64_t>(steps);
    if (fuel < 0)
      refuel();
  }
  /// Returns how many instructions have run, including the current one.
  uint64_t steps() const;
  /// Takes more `fuel`, or ends the run at its limit.
  void refuel();

  /// Returns this run's one `State`, for a part of the library that has any.
  template <typename State>
  State &state() {
    return states.get<State>();
  }

  const Shape &integerShape(unsigned bits);
  const Shape &pointerShape();
  Routine &routineOf(const llvm::Function &definition);
  const Builtin &builtinOf(const llvm::Function &declaration);

  /// These execute the steps of a call and of a return. Each returns the next
  /// step.
  const Step *enter(const Step &call);
  const Step *leave(const Step &ret);

  /// Ends the innermost call without a return, for an exception or `longjmp`.
  /// The builtin that does so must then set `diversion`.
  void abandonFrame();
  /// Where to continue after the builtin that is running, if not after its
  /// call.
  const Step *diversion = nullptr;
  /// What the next `landingpad` gives.
  std::array<Cell, 2> landing = {};

  const llvm::Module &module;
  const llvm::DataLayout &layout;
  Host &host;
  /// This is null while there is only one thread.
  Concurrency *concurrency = nullptr;
  Shapes shapes;
  Taints taints;
  Memory memory;
  std::vector<Frame> frames;
  /// The steps that are left before `refuel`.
  int64_t fuel = 0;
  /// This stands for the current instruction while no step is running.
  const llvm::Value *decoding = nullptr;
  /// The `ret` that has ended the last `call`.
  const llvm::Instruction *lastReturn = nullptr;

private:
  [[noreturn]] void failForTaint(TaintId taint, const Twine &subject);
  CallPlan &planFor(const llvm::CallBase *call, const llvm::Function &callee,
                    ArrayRef<Datum> arguments);

  Frame &pushFrame(const CallPlan &plan);
  void keepPromises(Frame &frame, bool hasTaint);
  void lend(Cell &pointer, const llvm::Argument &argument,
            const ArgumentPromise &promise);
  void takeBack(Cell &result);
  void setTailCall(size_t depth, const llvm::Value *call);
  void popFrame();
  const CallPlan &planAt(const Site &site, Cell *slots);
  const Step *enterBuiltin(const Step &call, Cell *slots);
  void callBuiltin(const CallPlan &plan, const llvm::CallBase *instruction,
                   ArrayRef<Datum> arguments, Datum result);

  Object &objectOf(const llvm::Value &code);
  void initialise(Spot spot, const llvm::Constant &value);

  const uint64_t mostSteps;
  uint64_t fuelGiven = 0;
  unsigned hostCalls = 0;
  std::vector<Borrow *> borrows;
  llvm::DenseMap<const llvm::Function *, std::unique_ptr<Routine>> routines;
  std::map<const llvm::Function *, Builtin> builtins;
  std::map<std::pair<const llvm::CallBase *, const llvm::Function *>, CallPlan>
      plans;
  llvm::DenseMap<const llvm::Value *, Object *> globals;
  /// Globals that have an address, and no contents yet.
  std::vector<Object *> uninitialised;
  States states;
};

/// Returns a name such as `@main`, or `argument 0 of @main`.
std::string nameOf(const llvm::Value &value);

} // namespace llvmlsp::run
