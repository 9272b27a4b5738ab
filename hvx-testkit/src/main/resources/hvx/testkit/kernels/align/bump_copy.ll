; bytes: out=n//128*128 a=n//128*128 b=0
; Pointers that are bumped while a byte count runs down.
source_filename = "align/bump_copy.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noundef readnone captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = icmp ugt i32 %3, 127
  br i1 %5, label %6, label %68

6:
  %7 = add i32 %3, -128
  %8 = lshr i32 %7, 7
  %9 = add nuw nsw i32 %8, 1
  %10 = and i32 %9, 7
  %11 = and i32 %7, 896
  %12 = icmp eq i32 %11, 896
  br i1 %12, label %25, label %13

13:
  %14 = phi i32 [ %20, %13 ], [ %3, %6 ]
  %15 = phi ptr [ %22, %13 ], [ %0, %6 ]
  %16 = phi ptr [ %21, %13 ], [ %1, %6 ]
  %17 = phi i32 [ %23, %13 ], [ 0, %6 ]
  %18 = load <128 x i8>, ptr %16, align 1, !tbaa !6
  %19 = xor <128 x i8> %18, splat (i8 -1)
  store <128 x i8> %19, ptr %15, align 1, !tbaa !6
  %20 = add i32 %14, -128
  %21 = getelementptr inbounds nuw i8, ptr %16, i32 128
  %22 = getelementptr inbounds nuw i8, ptr %15, i32 128
  %23 = add i32 %17, 1
  %24 = icmp eq i32 %23, %10
  br i1 %24, label %25, label %13, !llvm.loop !7

25:
  %26 = phi i32 [ %3, %6 ], [ %20, %13 ]
  %27 = phi ptr [ %0, %6 ], [ %22, %13 ]
  %28 = phi ptr [ %1, %6 ], [ %21, %13 ]
  %29 = icmp ult i32 %7, 896
  br i1 %29, label %68, label %30

30:
  %31 = phi i32 [ %64, %30 ], [ %26, %25 ]
  %32 = phi ptr [ %66, %30 ], [ %27, %25 ]
  %33 = phi ptr [ %65, %30 ], [ %28, %25 ]
  %34 = load <128 x i8>, ptr %33, align 1, !tbaa !6
  %35 = xor <128 x i8> %34, splat (i8 -1)
  store <128 x i8> %35, ptr %32, align 1, !tbaa !6
  %36 = getelementptr inbounds nuw i8, ptr %33, i32 128
  %37 = getelementptr inbounds nuw i8, ptr %32, i32 128
  %38 = load <128 x i8>, ptr %36, align 1, !tbaa !6
  %39 = xor <128 x i8> %38, splat (i8 -1)
  store <128 x i8> %39, ptr %37, align 1, !tbaa !6
  %40 = getelementptr inbounds nuw i8, ptr %33, i32 256
  %41 = getelementptr inbounds nuw i8, ptr %32, i32 256
  %42 = load <128 x i8>, ptr %40, align 1, !tbaa !6
  %43 = xor <128 x i8> %42, splat (i8 -1)
  store <128 x i8> %43, ptr %41, align 1, !tbaa !6
  %44 = getelementptr inbounds nuw i8, ptr %33, i32 384
  %45 = getelementptr inbounds nuw i8, ptr %32, i32 384
  %46 = load <128 x i8>, ptr %44, align 1, !tbaa !6
  %47 = xor <128 x i8> %46, splat (i8 -1)
  store <128 x i8> %47, ptr %45, align 1, !tbaa !6
  %48 = getelementptr inbounds nuw i8, ptr %33, i32 512
  %49 = getelementptr inbounds nuw i8, ptr %32, i32 512
  %50 = load <128 x i8>, ptr %48, align 1, !tbaa !6
  %51 = xor <128 x i8> %50, splat (i8 -1)
  store <128 x i8> %51, ptr %49, align 1, !tbaa !6
  %52 = getelementptr inbounds nuw i8, ptr %33, i32 640
  %53 = getelementptr inbounds nuw i8, ptr %32, i32 640
  %54 = load <128 x i8>, ptr %52, align 1, !tbaa !6
  %55 = xor <128 x i8> %54, splat (i8 -1)
  store <128 x i8> %55, ptr %53, align 1, !tbaa !6
  %56 = getelementptr inbounds nuw i8, ptr %33, i32 768
  %57 = getelementptr inbounds nuw i8, ptr %32, i32 768
  %58 = load <128 x i8>, ptr %56, align 1, !tbaa !6
  %59 = xor <128 x i8> %58, splat (i8 -1)
  store <128 x i8> %59, ptr %57, align 1, !tbaa !6
  %60 = getelementptr inbounds nuw i8, ptr %33, i32 896
  %61 = getelementptr inbounds nuw i8, ptr %32, i32 896
  %62 = load <128 x i8>, ptr %60, align 1, !tbaa !6
  %63 = xor <128 x i8> %62, splat (i8 -1)
  store <128 x i8> %63, ptr %61, align 1, !tbaa !6
  %64 = add i32 %31, -1024
  %65 = getelementptr inbounds nuw i8, ptr %33, i32 1024
  %66 = getelementptr inbounds nuw i8, ptr %32, i32 1024
  %67 = icmp ugt i32 %64, 127
  br i1 %67, label %30, label %68, !llvm.loop !9

68:
  ret void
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
!6 = !{!4, !4, i64 0}
!7 = distinct !{!7, !8}
!8 = !{!"llvm.loop.unroll.disable"}
!9 = distinct !{!9, !10}
!10 = !{!"llvm.loop.mustprogress"}
