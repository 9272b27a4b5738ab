; run: lower
; passes: matrices shuffles
; target: v68 64
; Sixteen registers take four layers of eight.
; count: 32 vshuffvdd
; count: 0 alloca|vdelta
define void @f(ptr %out, ptr %a, ptr %b) {
  %x = call <256 x i32> @llvm.matrix.column.major.load.v256i32.i32(ptr align 4 %a, i32 20, i1 false, i32 16, i32 16)
  %t = call <256 x i32> @llvm.matrix.transpose.v256i32(<256 x i32> %x, i32 16, i32 16)
  call void @llvm.matrix.column.major.store.v256i32.i32(<256 x i32> %t, ptr align 4 %out, i32 24, i1 false, i32 16, i32 16)
  ret void
}
