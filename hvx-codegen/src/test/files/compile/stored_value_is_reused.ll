; case: a load takes the vector that was just stored, whatever its lanes
; run: compile
; count: 1 vmem
define <64 x i16> @f(ptr %p, <32 x i32> %v) {
  store <32 x i32> %v, ptr %p, align 128
  %again = load <64 x i16>, ptr %p, align 128
  ret <64 x i16> %again
}

; case: not after another store
; run: compile
; count: 3 vmem
define <32 x i32> @f(ptr %p, ptr %q, <32 x i32> %v) {
  store <32 x i32> %v, ptr %p, align 128
  store <32 x i32> zeroinitializer, ptr %q, align 128
  %again = load <32 x i32>, ptr %p, align 128
  ret <32 x i32> %again
}

; case: nor if it is volatile
; run: compile
; count: 2 vmem
define <32 x i32> @f(ptr %p, <32 x i32> %v) {
  store <32 x i32> %v, ptr %p, align 128
  %again = load volatile <32 x i32>, ptr %p, align 128
  ret <32 x i32> %again
}
