; run: lower
; passes: matrices shuffles
; target: v68 64
; Nothing can overlap, so there is no test and no copy.
; remark: product of 32x4 and 4x4: fused in tiles of 32x4
; count: 0 alloca|icmp
; count: 12 vmpyuh.acc
define void @f(ptr noalias %out, ptr %a, ptr %b) {
  %x = call <128 x i16> @llvm.matrix.column.major.load.v128i16.i32(ptr align 2 %a, i32 32, i1 false, i32 32, i32 4)
  %y = call <16 x i16> @llvm.matrix.column.major.load.v16i16.i32(ptr align 2 %b, i32 4, i1 false, i32 4, i32 4)
  %p = call <128 x i16> @llvm.matrix.multiply.v128i16.v128i16.v16i16(<128 x i16> %x, <16 x i16> %y, i32 32, i32 4, i32 4)
  call void @llvm.matrix.column.major.store.v128i16.i32(<128 x i16> %p, ptr align 2 %out, i32 32, i1 false, i32 32, i32 4)
  ret void
}
