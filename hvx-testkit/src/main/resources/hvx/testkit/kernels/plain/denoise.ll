; bytes: out=n a=n b=n
; Temporal denoise on bytes: the rounded average where two frames differ little, else a saturating add of the difference.
source_filename = "plain/denoise.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef readonly captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = icmp sgt i32 %3, 0
  br i1 %6, label %8, label %7

7:
  ret void

8:
  %9 = phi i32 [ %30, %26 ], [ 0, %5 ]
  %10 = getelementptr inbounds nuw i8, ptr %1, i32 %9
  %11 = load i8, ptr %10, align 1, !tbaa !6
  %12 = zext i8 %11 to i32
  %13 = getelementptr inbounds nuw i8, ptr %2, i32 %9
  %14 = load i8, ptr %13, align 1, !tbaa !6
  %15 = zext i8 %14 to i32
  %16 = sub nsw i32 %12, %15
  %17 = tail call range(i32 0, 256) i32 @llvm.abs.i32(i32 range(i32 -255, 256) %16, i1 true)
  %18 = icmp samesign ult i32 %17, 40
  br i1 %18, label %19, label %23

19:
  %20 = add nuw nsw i32 %12, 1
  %21 = add nuw nsw i32 %20, %15
  %22 = lshr i32 %21, 1
  br label %26

23:
  %24 = add nuw nsw i32 %17, %12
  %25 = tail call i32 @llvm.umin.i32(i32 %24, i32 255)
  br label %26

26:
  %27 = phi i32 [ %22, %19 ], [ %25, %23 ]
  %28 = trunc nuw i32 %27 to i8
  %29 = getelementptr inbounds nuw i8, ptr %0, i32 %9
  store i8 %28, ptr %29, align 1, !tbaa !6
  %30 = add nuw nsw i32 %9, 1
  %31 = icmp eq i32 %30, %3
  br i1 %31, label %7, label %8, !llvm.loop !7
}

declare i32 @llvm.abs.i32(i32, i1 immarg) #1

declare i32 @llvm.umin.i32(i32, i32) #2

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="hexagonv66" "target-features"="+hvx-length128b,+hvxv66,+v66,-long-calls" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0, !1}
!llvm.errno.tbaa = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{!3, !3, i64 0}
!3 = !{!"int", !4, i64 0}
!4 = !{!"omnipotent char", !5, i64 0}
!5 = !{!"Simple C/C++ TBAA"}
!6 = !{!4, !4, i64 0}
!7 = distinct !{!7, !8}
!8 = !{!"llvm.loop.mustprogress"}
