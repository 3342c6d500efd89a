// LLVM's OpenMP runtime, with a team of one thread.

#include "Run/Library/Catalogue.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

void runRegion(const LibraryCall &call) {
  Machine &machine = call.machine;
  Cell zero = libraryObject("thread number", 4, machine).pointer(),
       alsoZero = libraryObject("number in the team", 4, machine).pointer();
  SmallVector<Datum> arguments = {{&machine.pointerShape(), &zero},
                                  {&machine.pointerShape(), &alsoZero}};
  append_range(arguments, call.arguments.drop_front(3));
  machine.call(machine.functionAt(call.pointer(2)), arguments);
}

/// The bounds of a loop, which are inclusive.
struct LoopShare {
  int64_t lower, upper, step;

  bool isEmpty(unsigned bits, bool isUnsigned) const {
    auto [first, last] =
        step > 0 ? std::pair(lower, upper) : std::pair(upper, lower);
    uint64_t mask = maskTrailingOnes<uint64_t>(bits);
    return isUnsigned ? (first & mask) > (last & mask) : first > last;
  }
};

/// For each dynamic loop that is running: its one share, until it is taken.
struct DynamicLoops {
  std::vector<std::optional<LoopShare>> shares;
};

void addLoops(Catalogue &all, StringRef suffix, unsigned bits,
              bool isUnsigned) {
  all.add(("__kmpc_for_static_init_" + suffix).str(), "v:piippppii",
          [=](const LibraryCall &call) {
            LoopShare share = {call.memory.loadInteger(call.pointer(4), bits),
                               call.memory.loadInteger(call.pointer(5), bits),
                               call.integer(7)};
            bool isEmpty = share.isEmpty(bits, isUnsigned);
            call.memory.storeInteger(call.pointer(3), 32, !isEmpty);
            call.memory.storeInteger(
                call.pointer(6), bits,
                isEmpty ? share.step
                        : static_cast<uint64_t>(share.upper) - share.lower +
                              (share.step > 0 ? 1 : -1));
          });
  all.add(("__kmpc_dispatch_init_" + suffix).str(), "v:piiiii",
          [=](const LibraryCall &call) {
            LoopShare share = {call.integer(3), call.integer(4),
                               call.integer(5)};
            call.machine.state<DynamicLoops>().shares.push_back(
                share.isEmpty(bits, isUnsigned) ? std::nullopt
                                                : std::optional(share));
          });
  all.add(("__kmpc_dispatch_next_" + suffix).str(), "i:pipppp",
          [=](const LibraryCall &call) {
            auto &shares = call.machine.state<DynamicLoops>().shares;
            if (shares.empty())
              return;
            std::optional<LoopShare> share =
                std::exchange(shares.back(), std::nullopt);
            if (!share)
              return shares.pop_back();
            call.memory.storeInteger(call.pointer(2), 32, 1);
            call.memory.storeInteger(call.pointer(3), bits, share->lower);
            call.memory.storeInteger(call.pointer(4), bits, share->upper);
            call.memory.storeInteger(call.pointer(5), bits, share->step);
            call.give(1);
          });
  all.add(("__kmpc_dispatch_fini_" + suffix).str(),
          "v:", [](const LibraryCall &) {});
}

// A task starts with the address of what it shares, its function and a number.

void makeTask(const LibraryCall &call) {
  uint64_t pointer = call.machine.layout.getPointerSize(),
           sharedStart = alignTo(call.size(3), pointer);
  Object &task =
      allocateBlock(call, sharedStart + call.size(4), "the task's end");
  call.memory.storePointer(task.pointer(),
                           call.size(4) ? task.pointer(sharedStart) : Cell{});
  call.memory.storePointer(task.pointer(pointer), call.pointer(5));
  call.memory.storeInteger(task.pointer(2 * pointer), 32, 0);
  call.give(task.pointer());
}

void endTask(const LibraryCall &call) {
  call.memory.free(call.pointer(2), "the task's end");
}

/// Each task runs at once, which meets all its dependences.
void runTask(const LibraryCall &call) {
  Machine &machine = call.machine;
  const Function &body = machine.functionAt(call.memory.loadPointer(
      offsetBy(call.pointer(2), machine.layout.getPointerSize())));
  machine.call(body, call.arguments.slice(1, 2).take_front(body.arg_size()));
  endTask(call);
}

} // namespace

void addOpenMp(Catalogue &all) {
  all.add("__kmpc_fork_call __kmpc_fork_teams", "v:pip", runRegion);
  addLoops(all, "4", 32, false);
  addLoops(all, "4u", 32, true);
  addLoops(all, "8", 64, false);
  addLoops(all, "8u", 64, true);
  all.add("__kmpc_omp_task_alloc", "p:piiiip", makeTask);
  all.add("__kmpc_omp_task __kmpc_omp_task_with_deps", "i:pip", runTask);
  all.add("__kmpc_omp_task_complete_if0", "v:pip", endTask);
  all.add("__kmpc_masked", "i:pii",
          [](const LibraryCall &call) { call.give(call.size(2) == 0); });
  all.add("__kmpc_master __kmpc_single __kmpc_reduce __kmpc_reduce_nowait "
          "omp_get_num_threads omp_get_max_threads "
          "omp_get_num_procs omp_get_num_teams omp_is_initial_device",
          "i:", [](const LibraryCall &call) { call.give(1); });
  all.add("__kmpc_global_thread_num __kmpc_omp_taskwait __kmpc_omp_taskyield "
          "omp_get_thread_num omp_get_team_num "
          "omp_in_parallel omp_get_num_devices",
          "i:", [](const LibraryCall &) {});
  all.add("__kmpc_barrier __kmpc_flush __kmpc_for_static_fini "
          "__kmpc_dispatch_deinit __kmpc_critical "
          "__kmpc_critical_with_hint __kmpc_end_critical __kmpc_end_master "
          "__kmpc_end_masked __kmpc_end_single "
          "__kmpc_end_reduce __kmpc_end_reduce_nowait __kmpc_ordered "
          "__kmpc_end_ordered __kmpc_copyprivate "
          "__kmpc_push_num_threads __kmpc_push_num_teams "
          "__kmpc_push_num_teams_51 __kmpc_push_proc_bind "
          "__kmpc_serialized_parallel __kmpc_end_serialized_parallel "
          "__kmpc_taskgroup __kmpc_end_taskgroup "
          "__kmpc_omp_task_begin_if0 __kmpc_omp_wait_deps omp_set_num_threads "
          "omp_set_dynamic omp_init_lock "
          "omp_destroy_lock omp_set_lock omp_unset_lock",
          "v:", [](const LibraryCall &) {});
}

} // namespace llvmlsp::run
