; run: compile
; passes: align
; argument: n 1 14
; The loads overtake the stores once the pointers are known to be apart.
; remark: loop takes 1 packet an iteration
; remark: its loads may overtake its stores, after 1 overlap test
define void @f(ptr %out, ptr %a, i32 %k, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x.at = getelementptr <32 x i32>, ptr %a, i32 %i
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
