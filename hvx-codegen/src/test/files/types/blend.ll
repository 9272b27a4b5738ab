; run: lower
; passes: types
; Widens to even and odd lanes and narrows back, with no permute.
; remark: vasr
; count: 1 V6.vmpabus
; count: 1 V6.vasr.*rndsat
; count: 0 @llvm.hexagon.V6.v(shuff(vdd|[bh]\.)|deal|pack|unpack)
define void @f(ptr noalias %out, ptr noalias %a, ptr noalias %b, i32 %n) "target-cpu"="hexagonv66" {
  %x = load <128 x i8>, ptr %a, align 1
  %y = load <128 x i8>, ptr %b, align 1
  %wx = zext <128 x i8> %x to <128 x i16>
  %wy = zext <128 x i8> %y to <128 x i16>
  %p = mul <128 x i16> %wx, splat (i16 3)
  %q = mul <128 x i16> %wy, splat (i16 5)
  %s = add <128 x i16> %p, %q
  %t = add <128 x i16> %s, splat (i16 4)
  %u = lshr <128 x i16> %t, splat (i16 3)
  %r = trunc <128 x i16> %u to <128 x i8>
  store <128 x i8> %r, ptr %out, align 1
  ret void
}
