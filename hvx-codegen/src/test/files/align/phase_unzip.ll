; run: align
; option: always
; remark: load stream %a, step 256, offsets 0 128, no shift (sets the phase)
define void @f(ptr %out, ptr %a, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr [2 x i8], ptr %a, i32 %i
  %to = getelementptr [1 x i8], ptr %out, i32 %i
  %at.x = getelementptr i8, ptr %from, i32 0
  %x = load <32 x i32>, ptr %at.x, align 1
  %at.y = getelementptr i8, ptr %from, i32 128
  %y = load <32 x i32>, ptr %at.y, align 1
  %pair = call <64 x i32> @llvm.hexagon.V6.vdealvdd.128B(<32 x i32> %y, <32 x i32> %x, i32 -2)
  %low = call <32 x i32> @llvm.hexagon.V6.lo.128B(<64 x i32> %pair)
  %high = call <32 x i32> @llvm.hexagon.V6.hi.128B(<64 x i32> %pair)
  %result = call <32 x i32> @llvm.hexagon.V6.vsubh.128B(<32 x i32> %low, <32 x i32> %high)
  store <32 x i32> %result, ptr %to, align 1
  %next = add nsw i32 %i, 128
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
