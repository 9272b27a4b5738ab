; run: align
; option: always
; remark: left store group: a qfloat value must not be shifted
; count: 1 ^  store .* align 1$
define void @f(ptr %out, <32 x i32> %x) {
  %sum = call <32 x i32> @llvm.hexagon.V6.vadd.sf.128B(<32 x i32> %x, <32 x i32> %x)
  store <32 x i32> %sum, ptr %out, align 1
  ret void
}

declare <32 x i32> @llvm.hexagon.V6.vadd.sf.128B(<32 x i32>, <32 x i32>)
