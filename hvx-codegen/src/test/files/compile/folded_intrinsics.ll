; run: compile
; case: scalar
; expect: #-2
; reject: mpy|sat
define i32 @scalar() {
  %product = call i32 @llvm.hexagon.M2.mpy.sat.ll.s1(i32 65535, i32 1)
  ret i32 %product
}

declare i32 @llvm.hexagon.M2.mpy.sat.ll.s1(i32, i32)

; case: a call that sets the overflow bit stays
; expect: :sat
define i32 @overflows() {
  %sum = call i32 @llvm.hexagon.A2.addsat(i32 2147483647, i32 1)
  ret i32 %sum
}

declare i32 @llvm.hexagon.A2.addsat(i32, i32)

; case: vectors
; reject: vavg|vmpy
define void @vectors(ptr %out) {
  %mean = call <32 x i32> @llvm.hexagon.V6.vavgubrnd.128B(<32 x i32> splat (i32 -16711165), <32 x i32> splat (i32 33686018))
  %wide = call <64 x i32> @llvm.hexagon.V6.vmpybus.128B(<32 x i32> %mean, i32 -16580095)
  store <64 x i32> %wide, ptr %out, align 256
  ret void
}

declare <32 x i32> @llvm.hexagon.V6.vavgubrnd.128B(<32 x i32>, <32 x i32>)
declare <64 x i32> @llvm.hexagon.V6.vmpybus.128B(<32 x i32>, i32)
