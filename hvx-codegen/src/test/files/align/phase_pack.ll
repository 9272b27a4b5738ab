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
  %result = call <32 x i32> @llvm.hexagon.V6.vpackhub.sat.128B(<32 x i32> %y, <32 x i32> %x)
  store <32 x i32> %result, ptr %to, align 1
  %next = add nsw i32 %i, 128
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
