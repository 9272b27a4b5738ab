; bytes: out=n//256*4 a=15*stride+n//256*16 b=15*stride+n//256*16 align=out:4
; Sum of absolute differences of each of n/256 blocks of 16x16 pixels along a row of two frames.
source_filename = "plain/block_sad.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef readonly captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = sdiv i32 %3, 256
  %7 = icmp sgt i32 %3, 255
  br i1 %7, label %8, label %11

8:
  %9 = phi i32 [ %19, %17 ], [ 0, %5 ]
  %10 = shl nsw i32 %9, 4
  br label %12

11:
  ret void

12:
  %13 = phi i32 [ 0, %8 ], [ %22, %21 ]
  %14 = phi i32 [ 0, %8 ], [ %36, %21 ]
  %15 = mul nsw i32 %13, %4
  %16 = add nsw i32 %15, %10
  br label %24

17:
  %18 = getelementptr inbounds nuw i32, ptr %0, i32 %9
  store i32 %36, ptr %18, align 4, !tbaa !2
  %19 = add nuw nsw i32 %9, 1
  %20 = icmp eq i32 %19, %6
  br i1 %20, label %11, label %8, !llvm.loop !6

21:
  %22 = add nuw nsw i32 %13, 1
  %23 = icmp eq i32 %22, 16
  br i1 %23, label %17, label %12, !llvm.loop !8

24:
  %25 = phi i32 [ 0, %12 ], [ %37, %24 ]
  %26 = phi i32 [ %14, %12 ], [ %36, %24 ]
  %27 = add nsw i32 %16, %25
  %28 = getelementptr inbounds i8, ptr %1, i32 %27
  %29 = load i8, ptr %28, align 1, !tbaa !9
  %30 = zext i8 %29 to i32
  %31 = getelementptr inbounds i8, ptr %2, i32 %27
  %32 = load i8, ptr %31, align 1, !tbaa !9
  %33 = zext i8 %32 to i32
  %34 = sub nsw i32 %30, %33
  %35 = tail call range(i32 0, 256) i32 @llvm.abs.i32(i32 range(i32 -255, 256) %34, i1 true)
  %36 = add i32 %35, %26
  %37 = add nuw nsw i32 %25, 1
  %38 = icmp eq i32 %37, 16
  br i1 %38, label %21, label %24, !llvm.loop !10
}

declare i32 @llvm.abs.i32(i32, i1 immarg) #1

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="hexagonv66" "target-features"="+hvx-length128b,+hvxv66,+v66,-long-calls" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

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
!8 = distinct !{!8, !7}
!9 = !{!4, !4, i64 0}
!10 = distinct !{!10, !7}
