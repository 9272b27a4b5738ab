; bytes: out=n//64*64 a=n//64*64 b=0
; Transposes a byte matrix of 64 rows and n/64 columns.
source_filename = "plain/transpose_bytes.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noundef readnone captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = sdiv i32 %3, 64
  %7 = icmp sgt i32 %3, 63
  br label %8

8:
  %9 = phi i32 [ 0, %5 ], [ %16, %15 ]
  %10 = getelementptr inbounds nuw i8, ptr %0, i32 %9
  br i1 %7, label %11, label %15

11:
  %12 = mul nuw nsw i32 %9, %6
  %13 = getelementptr i8, ptr %1, i32 %12
  br label %18

14:
  ret void

15:
  %16 = add nuw nsw i32 %9, 1
  %17 = icmp eq i32 %16, 64
  br i1 %17, label %14, label %8, !llvm.loop !6

18:
  %19 = phi i32 [ 0, %11 ], [ %24, %18 ]
  %20 = getelementptr i8, ptr %13, i32 %19
  %21 = load i8, ptr %20, align 1, !tbaa !8
  %22 = shl nsw i32 %19, 6
  %23 = getelementptr inbounds nuw i8, ptr %10, i32 %22
  store i8 %21, ptr %23, align 1, !tbaa !8
  %24 = add nuw nsw i32 %19, 1
  %25 = icmp eq i32 %24, %6
  br i1 %25, label %15, label %18, !llvm.loop !9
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
