; run: compile
; passes:
; option: pic
; A phi that is poison wherever it differs from another takes no register, even where types are legalized.
; reject: v\d+ = v\d+\s
; reject: vxor
define i32 @f(ptr noalias %out, ptr noalias %a, i1 %skip) {
entry:
  %x = load <32 x i32>, ptr %a, align 128
  br i1 %skip, label %join, label %other
other:
  %y = load volatile <32 x i32>, ptr %out, align 128
  br label %join
join:
  %whole = phi <32 x i32> [ %x, %entry ], [ %y, %other ]
  %partial = phi <32 x i32> [ poison, %entry ], [ %y, %other ]
  store <32 x i32> %partial, ptr %out, align 128
  %lane = extractelement <32 x i32> %whole, i32 3
  ret i32 %lane
}
