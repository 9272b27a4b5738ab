; run: lower
; passes: types
; A struct through a phi, switches on odd widths, and a block that nothing reaches.
define void @f(ptr noalias %out, ptr noalias %a, ptr noalias %b, i32 %n) "target-cpu"="hexagonv66" {
entry:
  %x = load { i8, <5 x i16>, [2 x i32] }, ptr %a, align 1
  %k = trunc i32 %n to i2
  switch i2 %k, label %join [ i2 -1, label %wide i2 1, label %wide ]
wide:
  %big = sext i2 %k to i100
  %y = insertvalue { i8, <5 x i16>, [2 x i32] } %x, i32 %n, 2, 1
  switch i100 %big, label %exit [ i100 -1, label %join ]
dead:
  %loop = add <5 x i16> %loop, splat (i16 1)
  br label %join
join:
  %r = phi { i8, <5 x i16>, [2 x i32] } [ %x, %entry ], [ %y, %wide ], [ poison, %dead ]
  %last = extractvalue { i8, <5 x i16>, [2 x i32] } %r, 2
  store [2 x i32] %last, ptr %out, align 1
  br label %exit
exit:
  ret void
}
