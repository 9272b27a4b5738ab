; run: lower
; passes: types
; Only eleven bits of the sum are read, so it is made in halfwords.
; count: 0 V6.v(add|lsr)w
; count: 3 @llvm.hexagon.V6.v(shuff(vdd|[bh]\.)|deal|pack|unpack)
define void @f(ptr noalias %out, ptr noalias %a, ptr noalias %b, i32 %n) "target-cpu"="hexagonv66" {
  %x = load <128 x i8>, ptr %a, align 1
  %y = load <128 x i32>, ptr %b, align 1
  %wx = zext <128 x i8> %x to <128 x i32>
  %s = add <128 x i32> %wx, %y
  %u = lshr <128 x i32> %s, splat (i32 3)
  %r = trunc <128 x i32> %u to <128 x i8>
  store <128 x i8> %r, ptr %out, align 1
  ret void
}
