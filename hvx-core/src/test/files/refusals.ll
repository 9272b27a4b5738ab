; run: read
; Inputs that the reader refuses. A case is named by the start of its message, and its lines count from below `at`.

; case: LLVM IR does not start with '#include'; to make IR from C or C++, run clang
; at: 1:1
#include <stdio.h>

; case: LLVM IR does not start with 'int'
; at: 1:1
int main(void) { return '"'; }

; case: the file is empty
; at: 1:1
; nothing but a comment

; case: this module is for x86_64-pc-linux-gnu, not for Hexagon; compile with clang --target=hexagon
; at: 2:17
target datalayout = "e-m:e-i64:64"
target triple = "x86_64-pc-linux-gnu"

; case: this data layout is not Hexagon's
; at: 1:21
target datalayout = "E-p:32:32"

; case: typed pointers are from LLVM 16 or older; write 'ptr'
; at: 1:17
declare void @f(i8* %p)

; case: expected '}' to close the '{' of line 1, but the file ends here; is it truncated?
; at: 2:11
define void @f() {
  ret void

; case: this string is never closed
; at: 1:19
source_filename = "a.c

; case: the attribute group #0 is not defined; is the file truncated?
; at: 1:19
declare void @f() #0

; case: '!1' is not defined; is the file truncated?
; at: 1:8
!0 = !{!1}

; case: expected the next definition, but found 'nounwnid'
; at: 1:19
declare void @f() nounwnid

; case: unexpected character U+2013 (en dash)
; at: 1:15
@g = constant –i32 0

; case: @f is defined twice
; at: 2:14
declare void @f()
declare void @f()

; case: the type %t contains itself
; at: 1:13
%t = type { %t }

; case: this type is larger than Hexagon's 4 GiB
; at: 1:13
@g = global [65536 x [65536 x i16]] zeroinitializer

; case: the number of lanes must be from 1 to 65536
; at: 1:14
@g = global <99999999999999999999 x i8> zeroinitializer

; case: an integer must have from 1 to 65536 bits
; at: 1:13
@g = global i99999999999 0

; case: Hexagon has no scalable vectors
; at: 1:14
@g = global <vscale x 4 x i8> zeroinitializer

; case: expected a value that float holds exactly
; at: 1:19
@g = global float 0.1

; case: [2 x i8] has 2 elements, not 1
; at: 1:22
@g = global [2 x i8] [i8 1]

; case: this has the type [1 x i8], not [2 x i8]
; at: 1:22
@g = global [2 x i8] c"a"

; case: 'ptrtoint' needs a pointer to make an integer of
; at: 1:17
@g = global i32 ptrtoint (i8 1 to i32)

; case: @f has no block %b
; at: 1:17
@g = global ptr blockaddress(@f, %b)
define void @f() { ret void }

; case: expected an instruction, but found 'lod'
; at: 2:6
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
%x = lod i32, ptr %p
ret void
}

; case: %n has the type i32, not i64
; at: 2:14
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
%x = add i64 %n, 1
ret void
}

; case: %m is not a value defined in @f
; at: 2:14
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
%x = add i32 %m, 1
ret void
}

; case: @g is neither defined nor declared
; at: 2:11
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
call void @g()
ret void
}

; case: @f has no block %exit
; at: 2:10
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
br label %exit
}

; case: %n is defined twice
; at: 2:1
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
%n = add i32 1, 1
ret void
}

; case: numbered values must rise in order; expected %6 here
; at: 3:1
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
%5 = add i32 1, 1
%4 = add i32 1, 1
ret void
}

; case: this 'store' gives no value
; at: 2:1
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
%x = store i32 0, ptr %p
ret void
}

; case: the block %0 must end with a terminator
; at: 3:1
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
store i32 0, ptr %p
}

; case: an alignment must be a power of two
; at: 2:28
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
store i32 0, ptr %p, align 3
ret void
}

; case: 'store' needs a pointer
; at: 2:1
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
store ptr %p, i32 %n
ret void
}

; case: 'load' needs an ordering
; at: 2:1
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
%x = load atomic i32, ptr %p, align 4
ret void
}

; case: 'and' cannot be 'nsw'
; at: 2:1
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
%x = and nsw i32 %n, 1
ret void
}

; case: 'bitcast' needs two types of one size
; at: 2:1
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
%x = bitcast <4 x i8> %v to i64
ret void
}

; case: 'trunc' needs an integer to narrow
; at: 2:1
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
%x = trunc i32 %n to i64
ret void
}

; case: 'icmp' needs integers or pointers and a comparison such as 'slt'
; at: 2:1
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
%x = icmp olt i32 %n, 1
ret void
}

; case: 'getelementptr' needs indices that lead into its type
; at: 2:1
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
%x = getelementptr { i8, i8 }, ptr %p, i32 0, i32 %n
ret void
}

; case: 'shufflevector' needs two vectors of one type and a mask within their lanes
; at: 2:1
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
%x = shufflevector <4 x i8> %v, <4 x i8> %v, <1 x i32> <i32 8>
ret void
}

; case: 'call' needs arguments for void (ptr, ...)
; at: 2:1
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
call void (ptr, ...) %p(i32 %n)
ret void
}

; case: @llvm.masked.load.v4i8.p0 takes a pointer
; at: 2:1
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
%x = call <4 x i8> @llvm.masked.load.v4i8.p0(ptr %p, i32 %n, <4 x i1> poison, <4 x i8> %v)
ret void
}

; case: @llvm.assume has the signature void (i1), but is called as void (i32)
; at: 2:20
declare void @llvm.assume(i1)
define void @f() { call void @llvm.assume(i32 1) ret void }

; case: 'switch' needs an integer, and distinct numbers
; at: 2:1
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
switch i32 %n, label %a [ i32 1, label %a i32 1, label %a ]
a: ret void
}

; case: @f returns void, not i32
; at: 2:1
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
ret i32 0
}

; case: nothing may branch to the entry block %a
; at: 2:4
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
a: br label %a
}

; case: %a must start with a 'landingpad'
; at: 2:1
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
invoke void %p() to label %a unwind label %a
a: ret void
}

; case: this phi lacks an entry for the branch from %a
; at: 4:4
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
br i1 true, label %a, label %b
a: br label %b
b: %x = phi i32 [ 1, %0 ]
ret void
}

; case: this phi has an entry for %a that matches no branch to %a
; at: 3:4
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
br label %a
a: %x = phi i32 [ 1, %0 ], [ 2, %a ]
ret void
}

; case: this phi has two values for %0
; at: 3:4
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
br i1 true, label %a, label %a
a: %x = phi i32 [ 1, %0 ], [ 2, %0 ]
ret void
}

; case: only phis may stand before a 'phi'
; at: 4:1
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
br label %a
a: fence seq_cst
%x = phi i32 [ 1, %0 ]
ret void
}

; case: %x is not defined on every path to this use
; at: 5:4
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
br i1 true, label %a, label %b
a: %x = add i32 %n, 1
br label %b
b: store i32 %x, ptr %p
ret void
}

; case: %x is not defined on every path to this use
; at: 5:1
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
%x = invoke i32 %p() to label %a unwind label %b
a: ret void
b: %pad = landingpad i32 cleanup
resume i32 %x
}

; case: @llvm.matrix.transpose.v6i8 takes a vector, and its rows and columns as constants
; at: 1:31
define void @f(<6 x i8> %m) { call <6 x i8> @llvm.matrix.transpose.v6i8(<6 x i8> %m, i32 2, i32 2) ret void }

; case: @llvm.matrix.multiply.v4i8.v6i8.v6i8 takes two vectors of its result's elements, and three constant dimensions that fit them
; at: 1:39
define void @f(<6 x i8> %m, i32 %n) { call <4 x i8> @llvm.matrix.multiply.v4i8.v6i8.v6i8(<6 x i8> %m, <6 x i8> %m, i32 2, i32 %n, i32 2) ret void }

; case: @llvm.matrix.column.major.load.v6i8.i32 takes a pointer, a stride, and as constants an i1, its rows and its columns
; at: 1:26
define void @f(ptr %p) { call <6 x i8> @llvm.matrix.column.major.load.v6i8.i32(ptr %p, i32 2, i1 false, i32 2, i32 -3) ret void }

; case: LLVM 19 to 22 have no intrinsic @llvm.vector.reduce.sum.v4i8
; at: 2:1
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
%x = call i8 @llvm.vector.reduce.sum.v4i8(<4 x i8> %v)
ret void
}

; case: @llvm.smax.v4i8 takes (T, T) and gives T, where T is an integer or a vector of them
; at: 2:1
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
%x = call <4 x i8> @llvm.smax.v4i8(<4 x i8> %v)
ret void
}

; case: @llvm.sqrt.i32 takes (T) and gives T, where T is a floating-point type
; at: 2:1
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
%x = call i32 @llvm.sqrt.i32(i32 %n)
ret void
}

; case: @llvm.ctlz.i32 takes (T, a constant i1)
; at: 2:1
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
%x = call i32 @llvm.ctlz.i32(i32 %n, i1 poison)
ret void
}

; case: @llvm.masked.gather.v4i8.p0 takes pointers
; at: 2:1
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
%x = call <4 x i8> @llvm.masked.gather.v4i8.p0(ptr %p, <4 x i1> poison, <4 x i8> %v)
ret void
}

; case: @llvm.vector.extract.v2i8.v4i8 takes a vector, and a constant lane from which it holds the result
; at: 2:1
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
%x = call <2 x i8> @llvm.vector.extract.v2i8.v4i8(<4 x i8> %v, i64 4)
ret void
}

; case: @llvm.vector.interleave2.v4i8 takes vectors that fit
; at: 2:1
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
%x = call <4 x i8> @llvm.vector.interleave2.v4i8(<4 x i8> %v, <4 x i8> %v)
ret void
}

; case: @llvm.hexagon.V6.lvsplatw.128B has the signature <32 x i32> (i32), but is called as <16 x i32> (i32)
; at: 2:1
define void @f(i32 %n, ptr %p, <4 x i8> %v) {
%x = call <16 x i32> @llvm.hexagon.V6.lvsplatw.128B(i32 %n)
ret void
}
