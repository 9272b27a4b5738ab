; run: lower
; passes: types
; A product of words whose operands fit halfwords.
; remark: split into 4 registers
; count: 2 V6.vmpyhv
; count: 3 @llvm.hexagon.V6.v(shuff(vdd|[bh]\.)|deal|pack|unpack)
define void @f(ptr noalias %out, ptr noalias %a, ptr noalias %b, i32 %n) "target-cpu"="hexagonv66" {
  %x = load <128 x i8>, ptr %a, align 1
  %y = load <128 x i16>, ptr %b, align 1
  %wx = zext <128 x i8> %x to <128 x i32>
  %wy = sext <128 x i16> %y to <128 x i32>
  %r = mul <128 x i32> %wx, %wy
  store <128 x i32> %r, ptr %out, align 1
  ret void
}
