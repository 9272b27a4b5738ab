; case: lanes that are alike functions of a register's lanes stay in registers
; run: lower
; target: v68 64
; count: 0 alloca|extractw
define <16 x i32> @f(<32 x i16> %a, <16 x i32> %b) {
  %x0 = extractelement <32 x i16> %a, i32 1
  %w0 = sext i16 %x0 to i32
  %s0 = add nsw i32 %w0, 0
  %r0 = insertelement <16 x i32> %b, i32 %s0, i32 0
  %x1 = extractelement <32 x i16> %a, i32 3
  %w1 = sext i16 %x1 to i32
  %s1 = add nsw i32 %w1, 1
  %r1 = insertelement <16 x i32> %r0, i32 %s1, i32 1
  %x2 = extractelement <32 x i16> %a, i32 5
  %w2 = sext i16 %x2 to i32
  %s2 = add nsw i32 %w2, 2
  %r2 = insertelement <16 x i32> %r1, i32 %s2, i32 2
  %x3 = extractelement <32 x i16> %a, i32 7
  %w3 = sext i16 %x3 to i32
  %s3 = add nsw i32 %w3, 3
  %r3 = insertelement <16 x i32> %r2, i32 %s3, i32 3
  %x4 = extractelement <32 x i16> %a, i32 9
  %w4 = sext i16 %x4 to i32
  %s4 = add nsw i32 %w4, 4
  %r4 = insertelement <16 x i32> %r3, i32 %s4, i32 4
  %x5 = extractelement <32 x i16> %a, i32 11
  %w5 = sext i16 %x5 to i32
  %s5 = add nsw i32 %w5, 5
  %r5 = insertelement <16 x i32> %r4, i32 %s5, i32 5
  ret <16 x i32> %r5
}

; case: two scalars in turn are two splats
; run: lower
; target: v68 64
; count: 0 alloca
define <16 x i32> @f(i32 %p, i32 %q) {
  %r0 = insertelement <16 x i32> zeroinitializer, i32 %p, i32 0
  %r1 = insertelement <16 x i32> %r0, i32 %q, i32 1
  %r2 = insertelement <16 x i32> %r1, i32 %p, i32 2
  %r3 = insertelement <16 x i32> %r2, i32 %q, i32 3
  %r4 = insertelement <16 x i32> %r3, i32 %p, i32 4
  %r5 = insertelement <16 x i32> %r4, i32 %q, i32 5
  %r6 = insertelement <16 x i32> %r5, i32 %p, i32 6
  %r7 = insertelement <16 x i32> %r6, i32 %q, i32 7
  ret <16 x i32> %r7
}
