// Each kind of item that the cutter knows, and some that it does not.
#map = affine_map<(d0) -> (d0)>
#set = affine_set<(d0) : (d0 - 1 >= 0, d0 <= 5)>
#place = loc(callsite("callee"("a.c":1:1) at "caller"("a.c":2:1)))
!buffer = memref<4xi32>
!pair = !llvm.struct<(i32, f32)>
module attributes {shop.flag, shop.func, llvm.target_triple = "x86_64-unknown-linux-gnu"} {
^top():
  llvm.func @declared(i32)
  memref.global "private" @buffer : !buffer = dense<0>
  %a, %b = "shop.two"() : () -> (i32, i32)
  llvm.func @between()
  %c:2 = "shop.two"(%a) : (i32) -> (i32, i32)
  "shop.use"(%b, %c#1) : (i32, i32) -> ()
  "llvm.func"() <{sym_name = "generic", function_type = !llvm.func<void ()>}> ({
    llvm.call @between() : () -> ()
    llvm.return
  }) : () -> ()
  func.func private @loops(%c0: i1 loc("flag"("a.c":3:1)), %n: index) -> index {
    %zero = arith.constant 0 : index
    %r = scf.if %c0 -> index {
      %q = scf.for %i = %zero to %n step %n iter_args(%k = %zero) -> index {
        %m = affine.apply #map(%k)
        scf.yield %m : index
      }
      scf.yield %q : index
    } else {
      scf.yield %n : index
    }
    %g = memref.get_global @buffer : !buffer
    return %r : index loc(#place)
  }
  func.func @holds_definitions() {
    "shop.table"() ({
      llvm.func @inner(!pair)
      func.func private @other()
    }) : () -> ()
    builtin.module {
      func.func private @nested()
    }
    return
  }
  gpu.module @kernels [#nvvm.target] {
    gpu.func @kernel(%x: i32) kernel attributes {shop.flag} {
      gpu.return
    }
  }
  llvm.mlir.global internal constant @weights(dense_resource<blob> : tensor<1xi8>) : !llvm.array<1 x i8>
} loc(#place)
{-#
  dialect_resources: {
    builtin: {
      blob: "0x0100000007"
    }
  }
#-}
