; run: lower
; passes: types
; Each splat's scalar comes from a vector, and so is itself replaced during selection.
define void @f(ptr noalias %out, ptr noalias %a) "target-cpu"="hexagonv66" {
  %x = load <128 x i8>, ptr %a, align 1
  %lane = extractelement <128 x i8> %x, i32 5
  %one = insertelement <128 x i8> poison, i8 %lane, i32 0
  %lanes = shufflevector <128 x i8> %one, <128 x i8> poison, <128 x i32> zeroinitializer
  %y = add <128 x i8> %x, %lanes
  %sum = call i8 @llvm.vector.reduce.add.v128i8(<128 x i8> %y)
  %two = insertelement <128 x i8> poison, i8 %sum, i32 0
  %sums = shufflevector <128 x i8> %two, <128 x i8> poison, <128 x i32> zeroinitializer
  %z = add <128 x i8> %y, %sums
  store <128 x i8> %z, ptr %out, align 1
  ret void
}
