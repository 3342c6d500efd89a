// RUN: %findings %s | %exactly %s

module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
llvm.func @f(%p: !llvm.ptr<3>) -> !llvm.ptr<1> {
  %q = llvm.addrspacecast %p : !llvm.ptr<3> to !llvm.ptr<1>
// CHECK: [[@LINE-1]]: warning address-space-cast «llvm.addrspacecast»: on nvptx64-nvidia-cuda no address is in both space 3 and space 1
  llvm.return %q : !llvm.ptr<1>
}
}

// -----

module attributes {llvm.target_triple = "amdgcn-amd-amdhsa"} {
llvm.func @f(%p: !llvm.ptr<1>) attributes {target_cpu = "gfx90a"} {
  %shared = llvm.addrspacecast %p : !llvm.ptr<1> to !llvm.ptr<3>
// CHECK: [[@LINE-1]]: warning address-space-cast «llvm.addrspacecast»: on amdgcn-amd-amdhsa no address is in both space 1 and space 3
  // Silent: these overlap.
  %constant = llvm.addrspacecast %p : !llvm.ptr<1> to !llvm.ptr<4>
  %generic = llvm.addrspacecast %p : !llvm.ptr<1> to !llvm.ptr
  llvm.return
}
}

// -----

module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
llvm.func @f(%c: i1, %p: !llvm.ptr) {
  llvm.cond_br %c, ^write, ^sync
^write:
  llvm.store %c, %p : i1, !llvm.ptr
  llvm.br ^sync
^sync:
  llvm.inline_asm has_side_effects "bar.sync 0;", "~{memory}" : () -> ()
// CHECK: [[@LINE-1]]: warning convergent-missing «llvm.inline_asm»: this barrier is not convergent
// CHECK: note {{[0-9]+}} «llvm.cond_br»: this branch's direction is known before the barrier
// CHECK: fix: Use 'nvvm.barrier'
// CHECK: + nvvm.barrier{{$}}
  llvm.cond_br %c, ^done, ^read
^read:
  llvm.store %c, %p : i1, !llvm.ptr
  llvm.br ^done
^done:
  llvm.return
}
}

// -----

// The op's own syntax would take a location for an attribute.
module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
llvm.func @f(%c: i1, %p: !llvm.ptr) {
  llvm.cond_br %c, ^write, ^sync
^write:
  llvm.store %c, %p : i1, !llvm.ptr
  llvm.br ^sync
^sync:
  llvm.inline_asm has_side_effects "bar.sync 0;", "~{memory}" : () -> () loc("k.py":1:2)
// CHECK: [[@LINE-1]]: warning convergent-missing
// CHECK: + "nvvm.barrier"() : () -> () loc("k.py":1:2){{$}}
// CHECK-NEXT: clean
  llvm.cond_br %c, ^done, ^write
^done:
  llvm.return
}
}

// -----

// And likewise the name of a generic op.
module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
llvm.func @f(%c: i1, %p: !llvm.ptr) {
  llvm.cond_br %c, ^write, ^sync
^write:
  llvm.store %c, %p : i1, !llvm.ptr
  llvm.br ^sync
^sync:
  llvm.inline_asm has_side_effects "bar.sync 0;", "~{memory}" : () -> ()
// CHECK: [[@LINE-1]]: warning convergent-missing
// CHECK: + "nvvm.barrier"() : () -> (){{$}}
// CHECK-NEXT: clean
  "llvm.fence"() <{ordering = 7 : i64}> : () -> ()
  llvm.cond_br %c, ^done, ^write
^done:
  llvm.return
}
}

// -----

// In a loop that can be unswitched.
llvm.func @__syncthreads()
llvm.func @f(%c: i1, %p: !llvm.ptr) {
  llvm.br ^loop
^loop:
  llvm.cond_br %c, ^write, ^sync
^write:
  llvm.store %c, %p : i1, !llvm.ptr
  llvm.br ^sync
^sync:
  llvm.call @__syncthreads() : () -> ()
// CHECK: [[@LINE-1]]: warning convergent-missing «llvm.call»: this barrier is not convergent
// CHECK: note {{[0-9]+}} «llvm.cond_br»: this branch's direction is known before the barrier
// CHECK: fix: Mark @__syncthreads as convergent
// CHECK: + llvm.func @__syncthreads() attributes {convergent}
  %more = llvm.load %p : !llvm.ptr -> i1
  llvm.cond_br %more, ^loop, ^done
^done:
  llvm.return
}

// -----

// Silent: a straight line, and branches that have nothing in common.
module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
llvm.func @f(%c: i1, %d: i1, %p: !llvm.ptr) {
  llvm.inline_asm has_side_effects "bar.sync 0;", "~{memory}" : () -> ()
  llvm.cond_br %c, ^write, ^sync
^write:
  llvm.store %c, %p : i1, !llvm.ptr
  llvm.br ^sync
^sync:
  llvm.inline_asm has_side_effects "bar.sync 0;", "~{memory}" : () -> ()
  llvm.cond_br %d, ^done, ^read
^read:
  llvm.store %c, %p : i1, !llvm.ptr
  llvm.br ^done
^done:
  llvm.return
}
}
}
