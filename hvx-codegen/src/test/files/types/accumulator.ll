; run: lower
; passes: types
; The sum stays a pair of even and odd lanes through the loop, and is put in sequence once.
; remark: even and odd lanes
; count: 1 phi <64 x i32>
; count: 1 V6.vmpyubv.acc
; count: 1 @llvm.hexagon.V6.v(shuff(vdd|[bh]\.)|deal|pack|unpack)
define void @f(ptr noalias %out, ptr noalias %a, ptr noalias %b, i32 %n) "target-cpu"="hexagonv66" {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi <128 x i16> [ zeroinitializer, %entry ], [ %r, %loop ]
  %p = getelementptr <128 x i8>, ptr %a, i32 %i
  %q = getelementptr <128 x i8>, ptr %b, i32 %i
  %x = load <128 x i8>, ptr %p, align 1
  %y = load <128 x i8>, ptr %q, align 1
  %wx = zext <128 x i8> %x to <128 x i16>
  %wy = zext <128 x i8> %y to <128 x i16>
  %m = mul <128 x i16> %wx, %wy
  %r = add <128 x i16> %sum, %m
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 5
  br i1 %done, label %exit, label %loop
exit:
  store <128 x i16> %r, ptr %out, align 1
  ret void
}
