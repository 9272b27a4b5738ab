; run: align
; option: always
; Even and odd lanes are treated unlike, so an odd address takes the input's loop.
; remark: (sets the phase)
; count: 1 and i32 %\w+, 1$
define void @f(ptr %out, ptr %a, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr [1 x i8], ptr %a, i32 %i
  %to = getelementptr [1 x i8], ptr %out, i32 %i
  %at.x = getelementptr i8, ptr %from, i32 0
  %x = load <32 x i32>, ptr %at.x, align 1
  %pair = call <64 x i32> @llvm.hexagon.V6.vzb.128B(<32 x i32> %x)
  %low = call <32 x i32> @llvm.hexagon.V6.lo.128B(<64 x i32> %pair)
  %high = call <32 x i32> @llvm.hexagon.V6.hi.128B(<64 x i32> %pair)
  %p = call <32 x i32> @llvm.hexagon.V6.vmpyih.128B(<32 x i32> %low, <32 x i32> %low)
  %q = call <32 x i32> @llvm.hexagon.V6.vaddh.128B(<32 x i32> %high, <32 x i32> %high)
  %result = call <32 x i32> @llvm.hexagon.V6.vshuffob.128B(<32 x i32> %q, <32 x i32> %p)
  store <32 x i32> %result, ptr %to, align 1
  %next = add nsw i32 %i, 128
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
