func.func private @half(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %half = arith.divsi %x, %two : i32
  return %half : i32
}
func.func @scale(%m: memref<4xi32>, %mask: vector<4xi1>, %x: i32) -> i32 {
  %a = call @half(%x) : (i32) -> i32
  %b = arith.addi %a, %x : i32
  %c = arith.addi %a, %x : i32
  %product = arith.muli %b, %c : i32
  %zero = arith.constant 0 : index
  %all = vector.broadcast %product : i32 to vector<4xi32>
  vector.maskedstore %m[%zero], %mask, %all : memref<4xi32>, vector<4xi1>, vector<4xi32>
  return %product : i32
}
