!rows = memref<8x4xi32, #gpu.address_space<global>>

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @sums(%in: memref<2x128xi32>, %out: memref<4x2x128xi32>) kernel
        attributes {known_block_size = array<i32: 128, 1, 1>, known_grid_size = array<i32: 2, 1, 1>} {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %c3 = arith.constant 3 : index
      %b = gpu.block_id x
      %t = gpu.thread_id x
      %x = memref.load %in[%b, %t] : memref<2x128xi32>
      %warps = gpu.num_subgroups : index
      %exponent = arith.index_cast %warps : index to i32
      %power = math.ipowi %x, %exponent : i32
      %block = gpu.all_reduce add %x uniform {} : (i32) -> i32
      %warp = gpu.subgroup_reduce add %x : (i32) -> i32
      %four = gpu.subgroup_reduce maxsi %x cluster(size = 4) : (i32) -> i32
      memref.store %block, %out[%c0, %b, %t] : memref<4x2x128xi32>
      memref.store %warp, %out[%c1, %b, %t] : memref<4x2x128xi32>
      memref.store %four, %out[%c2, %b, %t] : memref<4x2x128xi32>
      memref.store %power, %out[%c3, %b, %t] : memref<4x2x128xi32>
      gpu.return
    }

    gpu.func @total(%in: memref<2x128xi32>, %out: memref<2xi32>) kernel {
      %t = gpu.thread_id x
      affine.for %row = 0 to 2 {
        %x = memref.load %in[%row, %t] : memref<2x128xi32>
        %sum = gpu.all_reduce add %x uniform {} : (i32) -> i32
        memref.store %sum, %out[%row] : memref<2xi32>
        gpu.barrier
      }
      gpu.return
    }

    gpu.func @rows(%in: !rows, %out: memref<8xi32>) kernel {
      %c0 = arith.constant 0 : index
      %c7 = arith.constant 7 : index
      %zero = arith.constant 0 : i32
      %t = gpu.thread_id x
      %bytes = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      %tile = memref.view %bytes[%c0][]
          : memref<?xi8, #gpu.address_space<workgroup>> to memref<8xi32, #gpu.address_space<workgroup>>
      %row = vector.transfer_read %in[%t, %c0], %zero : !rows, vector<4xi32>
      %sum = vector.multi_reduction <add>, %row, %zero [0] : vector<4xi32> to i32
      memref.store %sum, %tile[%t] : memref<8xi32, #gpu.address_space<workgroup>>
      gpu.barrier
      %j = arith.subi %c7, %t : index
      %other = memref.load %tile[%j] : memref<8xi32, #gpu.address_space<workgroup>>
      memref.store %other, %out[%t] : memref<8xi32>
      gpu.return
    }

    gpu.func @tell(%limit: index, %real: f32) kernel {
      %t = gpu.thread_id x
      %small = arith.index_cast %t : index to i8
      %fits = arith.cmpi ult, %t, %limit : index
      cf.assert %fits, "too many threads"
      gpu.printf "%d: %6.2f %lld%%\n", %small, %real, %limit : i8, f32, index
      gpu.return
    }
  }

  func.func @copies(%in: memref<8x4xi32>, %out: memref<8xi32>, %filled: memref<8xi32>, %shared: i32) {
    %c1 = arith.constant 1 : index
    %c8 = arith.constant 8 : index
    %a = gpu.alloc () : !rows
    gpu.memcpy %a, %in : !rows, memref<8x4xi32>
    %t0 = gpu.wait async
    %b, %t1 = gpu.alloc async [%t0] () : memref<8xi32>
    %t2 = gpu.memset async [%t1] %b, %shared : memref<8xi32>, i32
    %t3 = gpu.memcpy async [%t2] %filled, %b : memref<8xi32>, memref<8xi32>
    %t4 = gpu.launch_func async [%t1, %t3] @kernels::@rows blocks in (%c1, %c1, %c1) threads in (%c8, %c1, %c1)
        dynamic_shared_memory_size %shared args(%a : !rows, %b : memref<8xi32>)
    gpu.wait [%t4]
    gpu.dealloc %a : !rows
    gpu.memcpy %out, %b : memref<8xi32>, memref<8xi32>
    gpu.dealloc %b : memref<8xi32>
    return
  }

  // It has the name of its kernel.
  func.func @tell(%threads: index, %limit: index, %real: f32) {
    %c1 = arith.constant 1 : index
    gpu.launch_func @kernels::@tell blocks in (%c1, %c1, %c1) threads in (%threads, %c1, %c1)
        args(%limit : index, %real : f32)
    return
  }
}
