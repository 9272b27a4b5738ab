; run: lower
; passes: types
; Signatures stay as they are, whatever their types.
; count: 1 call <3 x i8> @g\(i8 signext %\w+, <4 x i8> %\w+, half %\w+, <64 x i16>
define void @f(ptr noalias %out, ptr noalias %a, ptr noalias %b, i32 %n) "target-cpu"="hexagonv66" {
  %c = load i8, ptr %a, align 1
  %w = load <4 x i8>, ptr %a, align 1
  %h = load half, ptr %b, align 1
  %v = load <64 x i16>, ptr %b, align 1
  %odd = trunc i32 %n to i1
  %s = insertvalue { i16, [2 x i1] } { i16 9, [2 x i1] [i1 true, i1 false] }, i1 %odd, 1, 1
  %big = load i128, ptr %a, align 1
  %r = call <3 x i8> @g(i8 signext %c, <4 x i8> %w, half %h, <64 x i16> %v, { i16, [2 x i1] } %s, i128 %big)
  store <3 x i8> %r, ptr %out, align 1
  ret void
}

define internal <3 x i8> @g(i8 signext %c, <4 x i8> %w, half %h, <64 x i16> %v, { i16, [2 x i1] } %s, i128 %big) "target-cpu"="hexagonv66" {
  %flag = extractvalue { i16, [2 x i1] } %s, 1, 1
  %top = lshr i128 %big, 117
  %t = trunc i128 %top to i16
  %e = extractelement <64 x i16> %v, i8 33
  %hb = bitcast half %h to i16
  %sum = add i16 %hb, %t
  %either = select i1 %flag, i16 %e, i16 %sum
  %byte = trunc i16 %either to i8
  %quotient = sdiv i8 %c, 3
  %three = shufflevector <4 x i8> %w, <4 x i8> poison, <3 x i32> <i32 3, i32 0, i32 1>
  %one = insertelement <3 x i8> %three, i8 %byte, i32 1
  %two = insertelement <3 x i8> %one, i8 %quotient, i32 2
  ret <3 x i8> %two
}
