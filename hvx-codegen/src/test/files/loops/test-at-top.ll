; run: compile
; passes:
; argument: n 1 14
; A loop that tests before its body is turned round, and so becomes a hardware loop.
; remark: loop takes 1 packet an iteration
; expect: :endloop0
define i32 @f(ptr noalias %out, ptr noalias %a, i32 %n) {
entry:
  br label %test
test:
  %left = phi i32 [ %n, %entry ], [ %fewer, %body ]
  %from = phi ptr [ %a, %entry ], [ %from.next, %body ]
  %sum = phi <32 x i32> [ zeroinitializer, %entry ], [ %more, %body ]
  %after = add i32 %left, 100
  %few = icmp ult i32 %left, 2
  br i1 %few, label %exit, label %body
body:
  %x = load <32 x i32>, ptr %from, align 128
  %more = add <32 x i32> %sum, %x
  %from.next = getelementptr <32 x i32>, ptr %from, i32 1
  %fewer = add i32 %left, -2
  br label %test
exit:
  %last = phi i32 [ %left, %test ]
  store <32 x i32> %sum, ptr %out, align 128
  %result = mul i32 %after, %last
  ret i32 %result
}
