llvm.func @negate(%x: f32 {llvm.nocapture}) -> f32 {
  %negated = llvm.fneg %x : f32
  llvm.return %negated : f32
}
