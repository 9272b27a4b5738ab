; run: compile
; passes:
; argument: n 1 14
; Copies in free slots carry each block to the next iteration, without unrolling.
; remark: takes 2 packets an iteration, in 2 stages; the bound is 2, set by vector loads
; expect: \.tmp = vmem
define void @f(ptr noalias %out, ptr %a, ptr %b, i32 %shift, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %old.x = phi <32 x i32> [ zeroinitializer, %entry ], [ %x, %loop ]
  %old.y = phi <32 x i32> [ zeroinitializer, %entry ], [ %y, %loop ]
  %x.at = getelementptr <32 x i32>, ptr %a, i32 %i
  %x = load <32 x i32>, ptr %x.at, align 128
  %y.at = getelementptr <32 x i32>, ptr %b, i32 %i
  %y = load <32 x i32>, ptr %y.at, align 128
  %u = call <32 x i32> @llvm.hexagon.V6.valignb.128B(<32 x i32> %x, <32 x i32> %old.x, i32 %shift)
  %v = call <32 x i32> @llvm.hexagon.V6.valignb.128B(<32 x i32> %y, <32 x i32> %old.y, i32 %shift)
  %s = add <32 x i32> %u, %v
  %s.to = getelementptr <32 x i32>, ptr %out, i32 %i
  store <32 x i32> %s, ptr %s.to, align 128
  %next = add nuw i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
declare <32 x i32> @llvm.hexagon.V6.valignb.128B(<32 x i32>, <32 x i32>, i32)
