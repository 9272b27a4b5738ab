; run: compile
; passes:
; argument: n 1 14
; No slot is left for the copy that carries a block, so the kernel is unrolled.
; remark: takes 1 packet an iteration
; remark: copies; the bound is 1
define <32 x i32> @f(ptr noalias %out, ptr %a, i32 %shift, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %old = phi <32 x i32> [ zeroinitializer, %entry ], [ %x, %loop ]
  %x.at = getelementptr <32 x i32>, ptr %a, i32 %i
  %x = load <32 x i32>, ptr %x.at, align 128
  %u = call <32 x i32> @llvm.hexagon.V6.valignb.128B(<32 x i32> %x, <32 x i32> %old, i32 %shift)
  %s = add <32 x i32> %u, %u
  %s.to = getelementptr <32 x i32>, ptr %out, i32 %i
  store <32 x i32> %s, ptr %s.to, align 128
  %next = add nuw i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret <32 x i32> %old
}
declare <32 x i32> @llvm.hexagon.V6.valignb.128B(<32 x i32>, <32 x i32>, i32)
