// Each block mirrors its 64 numbers, and adds up each pair of neighbours.
func.func @mirror(%in: memref<128xf32>, %out: memref<128xf32>, %blocks: index) {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1)
             workgroup(%tile: memref<64xf32, #gpu.address_space<workgroup>>) {
    %i = gpu.global_id x
    %x = memref.load %in[%i] : memref<128xf32>
    %e = math.exp %x : f32
    memref.store %e, %tile[%tx] : memref<64xf32, #gpu.address_space<workgroup>>
    gpu.barrier
    %c63 = arith.constant 63 : index
    %j = arith.subi %c63, %tx : index
    %y = memref.load %tile[%j] : memref<64xf32, #gpu.address_space<workgroup>>
    %one = arith.constant 1 : i32
    %width = arith.constant 32 : i32
    %z, %valid = gpu.shuffle xor %y, %one, %width : f32
    %sum = arith.addf %y, %z : f32
    memref.store %sum, %out[%i] : memref<128xf32>
    gpu.terminator
  }
  return
}
