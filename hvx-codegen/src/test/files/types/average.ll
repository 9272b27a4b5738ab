; run: lower
; passes: types
; An average in words is done on bytes.
; count: 1 V6\.
; count: 1 V6.vavgubrnd
define void @f(ptr noalias %out, ptr noalias %a, ptr noalias %b, i32 %n) "target-cpu"="hexagonv66" {
  %x = load <128 x i8>, ptr %a, align 1
  %y = load <128 x i8>, ptr %b, align 1
  %wx = zext <128 x i8> %x to <128 x i32>
  %wy = zext <128 x i8> %y to <128 x i32>
  %s = add <128 x i32> %wx, %wy
  %t = add <128 x i32> %s, splat (i32 1)
  %u = lshr <128 x i32> %t, splat (i32 1)
  %r = trunc <128 x i32> %u to <128 x i8>
  store <128 x i8> %r, ptr %out, align 1
  ret void
}
