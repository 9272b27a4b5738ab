; run: compile
; passes:
; option: pic
; expect: jump two_words
; expect: jump in_memory
; expect: call dropped
declare <2 x float> @two_words(<2 x float>)
declare <3 x half> @in_memory(i32)
declare <3 x half> @dropped(i32)

define <2 x float> @parts(<2 x float> %v) {
  %r = musttail call <2 x float> @two_words(<2 x float> %v)
  ret <2 x float> %r
}

define <3 x half> @room(i32 %x) {
  %r = musttail call <3 x half> @in_memory(i32 %x)
  ret <3 x half> %r
}

; The room for the result is in this frame.
define void @own_room(i32 %x) {
  %r = tail call <3 x half> @dropped(i32 %x)
  ret void
}
