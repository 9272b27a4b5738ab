; run: lower
; passes: matrices shuffles
; target: v68 64
; Each column is one volatile access, even where they are adjacent or unused.
; count: 5 load volatile
; count: 3 store volatile
define void @f(ptr %out, ptr %a, ptr %b) {
  %x = call <12 x i32> @llvm.matrix.column.major.load.v12i32.i32(ptr align 4 %a, i32 4, i1 true, i32 4, i32 3)
  %y = call <8 x i32> @llvm.matrix.column.major.load.v8i32.i32(ptr align 4 %b, i32 4, i1 true, i32 4, i32 2)
  call void @llvm.matrix.column.major.store.v12i32.i32(<12 x i32> %x, ptr align 4 %out, i32 4, i1 true, i32 4, i32 3)
  ret void
}
