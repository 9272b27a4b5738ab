; run: align
; remark: store stream %out, step 128, offset 0, no shift (sets the phase)
define void @f(ptr %out, ptr %a, i32 %n) {
entry:
  %halfwords = call <32 x i32> @llvm.hexagon.V6.lvsplatw.128B(i32 2122219134)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %back = sub i32 %n, %i
  %from = getelementptr i8, ptr %a, i32 %back
  %to = getelementptr i8, ptr %out, i32 %i
  %x = load <32 x i32>, ptr %from, align 1
  %reversed = call <32 x i32> @llvm.hexagon.V6.vdelta.128B(<32 x i32> %x, <32 x i32> %halfwords)
  store <32 x i32> %reversed, ptr %to, align 1
  %next = add nsw i32 %i, 128
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
