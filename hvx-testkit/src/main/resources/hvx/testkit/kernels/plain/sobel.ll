; bytes: out=3*stride+n//4 a=5*stride+n//4 b=0
; Sobel magnitude min(|gx|+|gy|, 255) of 4 rows of n/4 pixels; the first and last column are skipped.
source_filename = "plain/sobel.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noundef readnone captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = sdiv i32 %3, 4
  %7 = icmp sgt i32 %3, 11
  %8 = tail call i32 @llvm.smax.i32(i32 %6, i32 3)
  %9 = add nsw i32 %8, -2
  br label %11

10:
  ret void

11:
  %12 = phi i32 [ 0, %5 ], [ %26, %25 ]
  %13 = mul nsw i32 %12, %4
  %14 = getelementptr inbounds i8, ptr %1, i32 %13
  %15 = getelementptr inbounds i8, ptr %14, i32 %4
  %16 = getelementptr inbounds i8, ptr %15, i32 %4
  br i1 %7, label %17, label %25

17:
  %18 = getelementptr i8, ptr %0, i32 %13
  %19 = load i8, ptr %14, align 1, !tbaa !6
  %20 = load i8, ptr %16, align 1, !tbaa !6
  %21 = getelementptr inbounds nuw i8, ptr %16, i32 1
  %22 = load i8, ptr %21, align 1, !tbaa !6
  %23 = getelementptr inbounds nuw i8, ptr %14, i32 1
  %24 = load i8, ptr %23, align 1, !tbaa !6
  br label %28

25:
  %26 = add nuw nsw i32 %12, 1
  %27 = icmp eq i32 %26, 4
  br i1 %27, label %10, label %11, !llvm.loop !7

28:
  %29 = phi i8 [ %24, %17 ], [ %36, %28 ]
  %30 = phi i8 [ %22, %17 ], [ %42, %28 ]
  %31 = phi i8 [ %20, %17 ], [ %30, %28 ]
  %32 = phi i8 [ %19, %17 ], [ %29, %28 ]
  %33 = phi i32 [ 1, %17 ], [ %34, %28 ]
  %34 = add nuw nsw i32 %33, 1
  %35 = getelementptr inbounds nuw i8, ptr %14, i32 %34
  %36 = load i8, ptr %35, align 1, !tbaa !6
  %37 = zext i8 %36 to i32
  %38 = getelementptr inbounds nuw i8, ptr %15, i32 %34
  %39 = load i8, ptr %38, align 1, !tbaa !6
  %40 = zext i8 %39 to i32
  %41 = getelementptr inbounds nuw i8, ptr %16, i32 %34
  %42 = load i8, ptr %41, align 1, !tbaa !6
  %43 = zext i8 %42 to i32
  %44 = zext i8 %32 to i32
  %45 = getelementptr i8, ptr %15, i32 %33
  %46 = getelementptr i8, ptr %45, i32 -1
  %47 = load i8, ptr %46, align 1, !tbaa !6
  %48 = zext i8 %47 to i32
  %49 = zext i8 %31 to i32
  %50 = sub nsw i32 %40, %48
  %51 = shl nsw i32 %50, 1
  %52 = add nuw nsw i32 %43, %37
  %53 = add nuw nsw i32 %44, %49
  %54 = sub nsw i32 %52, %53
  %55 = add nsw i32 %54, %51
  %56 = zext i8 %30 to i32
  %57 = zext i8 %29 to i32
  %58 = sub nsw i32 %56, %57
  %59 = shl nsw i32 %58, 1
  %60 = add nuw nsw i32 %37, %44
  %61 = sub nsw i32 %43, %60
  %62 = add nsw i32 %61, %49
  %63 = add nsw i32 %62, %59
  %64 = tail call range(i32 0, 1021) i32 @llvm.abs.i32(i32 range(i32 -1020, 1021) %55, i1 true)
  %65 = tail call range(i32 0, 1021) i32 @llvm.abs.i32(i32 range(i32 -1020, 1021) %63, i1 true)
  %66 = add nuw nsw i32 %65, %64
  %67 = tail call i32 @llvm.umin.i32(i32 %66, i32 255)
  %68 = trunc nuw i32 %67 to i8
  %69 = getelementptr i8, ptr %18, i32 %33
  store i8 %68, ptr %69, align 1, !tbaa !6
  %70 = icmp eq i32 %33, %9
  br i1 %70, label %25, label %28, !llvm.loop !9
}

declare i32 @llvm.abs.i32(i32, i1 immarg) #1

declare i32 @llvm.umin.i32(i32, i32) #2

declare i32 @llvm.smax.i32(i32, i32) #2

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
!9 = distinct !{!9, !8}
