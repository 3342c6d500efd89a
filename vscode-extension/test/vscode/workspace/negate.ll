define float @negate(float %x) {
  %negated = fneg float %x
  ret float %negated
}
