; run: lower
; passes: types
; A pair that intrinsics carry round a loop stays one phi, though it is combined again straight after it.
; count: 1 phi <
; count: 1 V6.vcombine
define void @f(ptr noalias %out, ptr noalias %a, i8 %size) "target-cpu"="hexagonv66" {
entry:
  %unused = alloca i8, i8 %size
  %x = load <64 x i32>, ptr %a, align 1
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi <64 x i32> [ %x, %entry ], [ %r, %loop ]
  %r = call <64 x i32> @llvm.hexagon.V6.vaddh.dv.128B(<64 x i32> %sum, <64 x i32> %sum)
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 3
  br i1 %done, label %exit, label %loop
exit:
  store <64 x i32> %r, ptr %out, align 1
  ret void
}

declare <64 x i32> @llvm.hexagon.V6.vaddh.dv.128B(<64 x i32>, <64 x i32>)
