// What `mlir-opt --mlir-print-ir-after-all` printed. One of its passes reveals a fault.
// -----// IR Dump After SymbolDCE (symbol-dce) //----- //
module {
  func.func private @put(%arg0: !llvm.ptr, %arg1: i32) {
    llvm.store %arg1, %arg0 : i32, !llvm.ptr
    return
  }
  func.func @scale(%arg0: !llvm.ptr {llvm.readonly}, %arg1: i32) {
    %0 = arith.addi %arg1, %arg1 : i32
    %1 = arith.addi %arg1, %arg1 : i32
    %2 = arith.muli %0, %1 : i32
    %f = constant @put : (!llvm.ptr, i32) -> ()
    call_indirect %f(%arg0, %2) : (!llvm.ptr, i32) -> ()
    return
  }
}

// -----// IR Dump After CSE (cse) //----- //
module {
  func.func private @put(%arg0: !llvm.ptr, %arg1: i32) {
    llvm.store %arg1, %arg0 : i32, !llvm.ptr
    return
  }
  func.func @scale(%arg0: !llvm.ptr {llvm.readonly}, %arg1: i32) {
    %0 = arith.addi %arg1, %arg1 : i32
    %1 = arith.muli %0, %0 : i32
    %f = constant @put : (!llvm.ptr, i32) -> ()
    call_indirect %f(%arg0, %1) : (!llvm.ptr, i32) -> ()
    return
  }
}

// -----// IR Dump After Canonicalizer (canonicalize) //----- //
module {
  func.func private @put(%arg0: !llvm.ptr, %arg1: i32) {
    llvm.store %arg1, %arg0 : i32, !llvm.ptr
    return
  }
  func.func @scale(%arg0: !llvm.ptr {llvm.readonly}, %arg1: i32) {
    %0 = arith.addi %arg1, %arg1 : i32
    %1 = arith.muli %0, %0 : i32
    call @put(%arg0, %1) : (!llvm.ptr, i32) -> ()
    return
  }
}

// -----// IR Dump After ConvertToLLVMPass (convert-to-llvm) //----- //
module {
  llvm.func @put(%arg0: !llvm.ptr, %arg1: i32) attributes {sym_visibility = "private"} {
    llvm.store %arg1, %arg0 : i32, !llvm.ptr
    llvm.return
  }
  llvm.func @scale(%arg0: !llvm.ptr {llvm.readonly}, %arg1: i32) {
    %0 = llvm.add %arg1, %arg1 : i32
    %1 = llvm.mul %0, %0 : i32
    llvm.call @put(%arg0, %1) : (!llvm.ptr, i32) -> ()
    llvm.return
  }
}
