define <128 x i16> @f(<128 x i16> %x) {
  %p = call <128 x i16> @llvm.matrix.multitly.v128i16(<128 x i16> %x)
  ret <128 x i16> %p
}
