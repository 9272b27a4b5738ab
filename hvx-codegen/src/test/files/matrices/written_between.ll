; run: lower
; passes: matrices shuffles
; target: v68 64
; The operands must be read before the store that may change them.
; remark: in registers
define void @f(ptr noalias %out, ptr %a, ptr %b) {
  %x = call <48 x i32> @llvm.matrix.column.major.load.v48i32.i32(ptr align 4 %a, i32 16, i1 false, i32 16, i32 3)
  %y = call <9 x i32> @llvm.matrix.column.major.load.v9i32.i32(ptr align 4 %b, i32 3, i1 false, i32 3, i32 3)
  store i32 7, ptr %b, align 4
  %p = call <48 x i32> @llvm.matrix.multiply.v48i32.v48i32.v9i32(<48 x i32> %x, <9 x i32> %y, i32 16, i32 3, i32 3)
  call void @llvm.matrix.column.major.store.v48i32.i32(<48 x i32> %p, ptr align 4 %out, i32 16, i1 false, i32 16, i32 3)
  ret void
}
