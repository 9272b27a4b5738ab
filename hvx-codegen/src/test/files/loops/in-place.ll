; run: compile
; passes:
; argument: n 1 14
; A load passes the store of the iteration before, which is a vector away.
; remark: takes 1 packet an iteration
define void @f(ptr %out, i32 %k, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x.at = getelementptr <32 x i32>, ptr %out, i32 %i
  %x = load <32 x i32>, ptr %x.at, align 128
  %s = ashr <32 x i32> %x, splat (i32 3)
  %t = call <32 x i32> @llvm.hexagon.V6.vmpyiwb.128B(<32 x i32> %s, i32 %k)
  %t.to = getelementptr <32 x i32>, ptr %out, i32 %i
  store <32 x i32> %t, ptr %t.to, align 128
  %next = add nuw i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
declare <32 x i32> @llvm.hexagon.V6.vmpyiwb.128B(<32 x i32>, i32)
