// Kernels for both vendors. Each is right if `flaw` is 0.
#ifdef __NVPTX__
#define KERNEL __attribute__((nvptx_kernel)) void
#define THREAD __nvvm_read_ptx_sreg_tid_x()
#define BLOCK __nvvm_read_ptx_sreg_ctaid_x()
#define BARRIER __syncthreads()
#else
#define KERNEL __attribute__((amdgpu_kernel)) void
#define THREAD __builtin_amdgcn_workitem_id_x()
#define BLOCK __builtin_amdgcn_workgroup_id_x()
#define BARRIER __builtin_amdgcn_s_barrier()
#endif

enum { kThreads = 128, kLast = kThreads - 1 };
static
    __attribute__((address_space(3), loader_uninitialized)) int tile[kThreads],
    flag;

// The last thread hands a value to the first, which has its turn earlier.
KERNEL message(int *out, int flaw) {
  if (THREAD == 0)
    flag = 0;
  BARRIER;
  if (THREAD == kLast) {
    tile[0] = 7;
    if (flaw != 1)
      __atomic_thread_fence(__ATOMIC_RELEASE);
    __atomic_store_n(&flag, 1, __ATOMIC_RELAXED);
  } else if (THREAD == 0) {
    while (!__atomic_load_n(&flag, __ATOMIC_RELAXED)) {
    }
    if (flaw != 2)
      __atomic_thread_fence(__ATOMIC_ACQUIRE);
    out[0] = tile[0];
  }
}

// One thread of each block adds to a sum, under a lock.
KERNEL locked(int *out, int flaw) {
  if (THREAD != 0)
    return;
  while (!flaw && __atomic_exchange_n(&out[1], 1, __ATOMIC_ACQUIRE)) {
  }
  out[0] += BLOCK + 1;
  if (!flaw)
    __atomic_store_n(&out[1], 0, __ATOMIC_RELEASE);
}

KERNEL counted(int *out, int flaw) {
  __atomic_fetch_add(&out[0], 1, __ATOMIC_RELAXED);
  if (flaw && THREAD == kLast)
    out[1] = out[0];
}

// The first thread clears a counter, and is the first to add to it.
KERNEL cleared(int *out, int flaw) {
  if (THREAD == 0)
    flag = 0;
  if (flaw != 1)
    BARRIER;
  __atomic_fetch_add(&flag, 1, __ATOMIC_RELAXED);
  if (flaw != 2)
    BARRIER;
  if (THREAD == 0)
    out[0] = flag;
}

// The plain load is only the first guess of the loop.
KERNEL exchanged(int *out, int flaw) {
  int seen = out[0];
  if (flaw && THREAD == kLast)
    out[1] = out[0];
  while (!__atomic_compare_exchange_n(&out[0], &seen, seen + THREAD, 0,
                                      __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
  }
}

// The last rounds of this sum count on the lanes of a warp being in step.
KERNEL synchronous(int *out, int flaw) {
  tile[THREAD] = THREAD;
  BARRIER;
  volatile __attribute__((address_space(3))) int *sums = tile;
  if (THREAD < 32)
    for (int distance = 32; distance > flaw; distance /= 2)
      sums[THREAD] += sums[THREAD + distance];
  if (THREAD == 0)
    out[0] = sums[0];
}

// Two lanes of one warp wait for each other, which only NVIDIA allows.
KERNEL answered(volatile int *out, int flaw) {
  if (THREAD == 0) {
    while (!out[1]) {
    }
    out[0] = 1;
  } else if (THREAD == 1) {
    out[1] = 2;
    while (!out[0]) {
    }
  }
}

KERNEL stored(int *out, int flaw) { out[0] = flaw ? THREAD : 5; }

// Each thread reads its neighbour's word, in the same warp, with no barrier.
KERNEL neighbours(int *out, int flaw) {
  tile[THREAD] = THREAD;
  int value = tile[THREAD ^ (flaw ? 64 : 1)];
  if (THREAD < 2)
    out[THREAD] = value;
}

// The word that is read decides a branch before its writer has had a turn.
KERNEL branching(int *out, int flaw) {
  tile[THREAD] = THREAD;
  if (!flaw)
    BARRIER;
  if (tile[kLast - THREAD] == kLast)
    out[0] = 1;
}

// A block must not see what the one before it has left.
KERNEL fresh(int *out, int flaw) {
  if (THREAD == 0 && (!flaw || BLOCK == 0))
    flag = 3;
  BARRIER;
  if (THREAD == 0 && BLOCK == 1)
    out[0] = flag;
}

// Half of the threads divide by zero, and drop the quotient.
KERNEL masked(int *out, int flaw) {
  int quotient = 6 / (THREAD % 2);
  if (THREAD == 1 - flaw)
    out[0] = quotient;
}

// The first block waits for the second, which cannot start.
KERNEL spinning(int *out) {
  if (BLOCK == 1)
    __atomic_store_n(&out[1], 1, __ATOMIC_RELAXED);
  while (!__atomic_load_n(&out[1], __ATOMIC_RELAXED)) {
  }
}

KERNEL rounds(int *out, int flaw) {
  for (int round = 0; round < 2 + (flaw && THREAD >= flaw); ++round)
    BARRIER;
  out[0] = 1;
}
