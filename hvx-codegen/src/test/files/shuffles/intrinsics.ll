; run: lower
; passes: shuffles
; target: v68 64
; The intrinsics that move lanes fold with each other.
; count: 0 llvm.vector|insertvalue
define <16 x i32> @f(<16 x i32> %a, <16 x i32> %b) {
  %z = call <32 x i32> @llvm.vector.interleave2.v32i32(<16 x i32> %a, <16 x i32> %b)
  %r = call <32 x i32> @llvm.vector.reverse.v32i32(<32 x i32> %z)
  %d = call { <16 x i32>, <16 x i32> } @llvm.vector.deinterleave2.v32i32(<32 x i32> %r)
  %e = extractvalue { <16 x i32>, <16 x i32> } %d, 0
  %o = extractvalue { <16 x i32>, <16 x i32> } %d, 1
  %s = call <16 x i32> @llvm.vector.splice.v16i32(<16 x i32> %e, <16 x i32> %o, i32 -3)
  %x = call <4 x i32> @llvm.vector.extract.v4i32.v16i32(<16 x i32> %a, i64 8)
  %y = call <16 x i32> @llvm.vector.insert.v16i32.v4i32(<16 x i32> %s, <4 x i32> %x, i64 4)
  ret <16 x i32> %y
}
