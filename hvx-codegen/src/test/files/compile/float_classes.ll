; run: compile
; passes:
; option: pic
define i32 @classes(i32 %bits) {
  %pattern = and i32 %bits, 3
  %top = shl i32 %bits, 22
  %word = or i32 %top, %pattern
  %x = bitcast i32 %word to float
  %nan = call i1 @llvm.is.fpclass.f32(float %x, i32 3)
  %negative = call i1 @llvm.is.fpclass.f32(float %x, i32 60)
  %tiny = call i1 @llvm.is.fpclass.f32(float %x, i32 144)
  %a = zext i1 %nan to i32
  %b = select i1 %negative, i32 2, i32 0
  %c = select i1 %tiny, i32 4, i32 0
  %ab = or i32 %a, %b
  %abc = or i32 %ab, %c
  ret i32 %abc
}
