; bytes: out=128 a=n//8*32 b=n//8 align=out:4
; GEMV: 32 rows of n/8 int8 weights times a uint8 vector, into int32.
source_filename = "plain/gemv_i8.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef readonly captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = sdiv i32 %3, 8
  %7 = icmp sgt i32 %3, 7
  br label %8

8:
  %9 = phi i32 [ 0, %5 ], [ %17, %14 ]
  br i1 %7, label %10, label %14

10:
  %11 = mul nuw nsw i32 %9, %6
  %12 = getelementptr i8, ptr %1, i32 %11
  br label %19

13:
  ret void

14:
  %15 = phi i32 [ 0, %8 ], [ %29, %19 ]
  %16 = getelementptr inbounds nuw i32, ptr %0, i32 %9
  store i32 %15, ptr %16, align 4, !tbaa !2
  %17 = add nuw nsw i32 %9, 1
  %18 = icmp eq i32 %17, 32
  br i1 %18, label %13, label %8, !llvm.loop !6

19:
  %20 = phi i32 [ 0, %10 ], [ %30, %19 ]
  %21 = phi i32 [ 0, %10 ], [ %29, %19 ]
  %22 = getelementptr i8, ptr %12, i32 %20
  %23 = load i8, ptr %22, align 1, !tbaa !8
  %24 = sext i8 %23 to i32
  %25 = getelementptr inbounds nuw i8, ptr %2, i32 %20
  %26 = load i8, ptr %25, align 1, !tbaa !8
  %27 = zext i8 %26 to i32
  %28 = mul nsw i32 %27, %24
  %29 = add nsw i32 %28, %21
  %30 = add nuw nsw i32 %20, 1
  %31 = icmp eq i32 %30, %6
  br i1 %31, label %14, label %19, !llvm.loop !9
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="hexagonv66" "target-features"="+hvx-length128b,+hvxv66,+v66,-long-calls" }

!llvm.module.flags = !{!0, !1}
!llvm.errno.tbaa = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{!3, !3, i64 0}
!3 = !{!"int", !4, i64 0}
!4 = !{!"omnipotent char", !5, i64 0}
!5 = !{!"Simple C/C++ TBAA"}
!6 = distinct !{!6, !7}
!7 = !{!"llvm.loop.mustprogress"}
!8 = !{!4, !4, i64 0}
!9 = distinct !{!9, !7}
