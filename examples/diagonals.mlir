// Sums a grid along its diagonals, from the top right down, and then scales it.
func.func @diagonals(%grid: memref<5x4xi32>, %scale: i32) {
  %zero = arith.constant 0 : i32
  affine.for %i = 1 to 5 {
    affine.for %j = 0 to 3 {
      %above = affine.load %grid[%i - 1, %j + 1] : memref<5x4xi32>
      %own = affine.load %grid[%i, %j] : memref<5x4xi32>
      %sum = arith.addi %above, %own : i32
      affine.store %sum, %grid[%i, %j] : memref<5x4xi32>
    }
  }
  affine.for %j = 0 to 4 {
    %total = affine.load %grid[4, %j] : memref<5x4xi32>
    %scaled = arith.muli %total, %scale : i32
    %biased = arith.addi %scaled, %zero : i32
    affine.store %biased, %grid[4, %j] : memref<5x4xi32>
  }
  return
}
