; run: lower
; passes: matrices shuffles
; target: v68 64
; Columns of 48 bytes stay apart through the cast, the sum and the phi, so nothing is permuted.
; count: 0 llvm.hexagon
; count: 2 phi <12 x i32>
define void @f(ptr %out, ptr %a, i4 %n) {
entry:
  br label %loop
loop:
  %i = phi i4 [ 0, %entry ], [ %next, %loop ]
  %sum = phi <24 x i32> [ zeroinitializer, %entry ], [ %more, %loop ]
  %x = call <24 x float> @llvm.matrix.column.major.load.v24f32.i32(ptr align 4 %a, i32 20, i1 false, i32 12, i32 2)
  %w = bitcast <24 x float> %x to <24 x i32>
  %more = add <24 x i32> %sum, %w
  %next = add i4 %i, 1
  %done = icmp eq i4 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  call void @llvm.matrix.column.major.store.v24i32.i32(<24 x i32> %more, ptr align 4 %out, i32 14, i1 false, i32 12, i32 2)
  ret void
}
