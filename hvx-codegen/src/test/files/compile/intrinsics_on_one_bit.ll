; run: compile
define i32 @f(i32 %a, i32 %b) {
  %x = icmp ugt i32 %a, 3
  %y = icmp slt i32 %b, 0
  %zeros = call i1 @llvm.ctlz.i1(i1 %x, i1 false)
  %most = call i1 @llvm.smax.i1(i1 %zeros, i1 %y)
  %ones = call i1 @llvm.ctpop.i1(i1 %most)
  %r = select i1 %ones, i32 5, i32 %a
  ret i32 %r
}
