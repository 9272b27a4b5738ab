; bytes: out=4*n a=4*n b=0 align=out:4,a:4
; The output is also read: its load and its store share one misalignment.
source_filename = "align/accumulate_i32.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noundef readnone captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = icmp sgt i32 %3, 0
  br i1 %5, label %6, label %50

6:
  %7 = icmp ult i32 %3, 32
  br i1 %7, label %48, label %8

8:
  %9 = icmp ult i32 %3, 64
  br i1 %9, label %33, label %10

10:
  %11 = and i32 %3, 32
  %12 = and i32 %3, 2147483584
  br label %13

13:
  %14 = phi i32 [ 0, %10 ], [ %27, %13 ]
  %15 = getelementptr inbounds nuw i32, ptr %1, i32 %14
  %16 = getelementptr inbounds nuw i8, ptr %15, i32 128
  %17 = load <32 x i32>, ptr %15, align 4, !tbaa !2
  %18 = load <32 x i32>, ptr %16, align 4, !tbaa !2
  %19 = shl <32 x i32> %17, splat (i32 2)
  %20 = shl <32 x i32> %18, splat (i32 2)
  %21 = getelementptr inbounds nuw i32, ptr %0, i32 %14
  %22 = getelementptr inbounds nuw i8, ptr %21, i32 128
  %23 = load <32 x i32>, ptr %21, align 4, !tbaa !2
  %24 = load <32 x i32>, ptr %22, align 4, !tbaa !2
  %25 = add <32 x i32> %23, %19
  %26 = add <32 x i32> %24, %20
  store <32 x i32> %25, ptr %21, align 4, !tbaa !2
  store <32 x i32> %26, ptr %22, align 4, !tbaa !2
  %27 = add nuw i32 %14, 64
  %28 = icmp eq i32 %27, %12
  br i1 %28, label %29, label %13, !llvm.loop !6

29:
  %30 = icmp eq i32 %3, %12
  br i1 %30, label %50, label %31

31:
  %32 = icmp eq i32 %11, 0
  br i1 %32, label %48, label %33, !prof !10

33:
  %34 = phi i32 [ %12, %31 ], [ 0, %8 ]
  %35 = and i32 %3, 2147483616
  br label %36

36:
  %37 = phi i32 [ %34, %33 ], [ %44, %36 ]
  %38 = getelementptr inbounds nuw i32, ptr %1, i32 %37
  %39 = load <32 x i32>, ptr %38, align 4, !tbaa !2
  %40 = shl <32 x i32> %39, splat (i32 2)
  %41 = getelementptr inbounds nuw i32, ptr %0, i32 %37
  %42 = load <32 x i32>, ptr %41, align 4, !tbaa !2
  %43 = add <32 x i32> %42, %40
  store <32 x i32> %43, ptr %41, align 4, !tbaa !2
  %44 = add nuw i32 %37, 32
  %45 = icmp eq i32 %44, %35
  br i1 %45, label %46, label %36, !llvm.loop !11

46:
  %47 = icmp eq i32 %3, %35
  br i1 %47, label %50, label %48

48:
  %49 = phi i32 [ 0, %6 ], [ %12, %31 ], [ %35, %46 ]
  br label %51

50:
  ret void

51:
  %52 = phi i32 [ %59, %51 ], [ %49, %48 ]
  %53 = getelementptr inbounds nuw i32, ptr %1, i32 %52
  %54 = load i32, ptr %53, align 4, !tbaa !2
  %55 = shl i32 %54, 2
  %56 = getelementptr inbounds nuw i32, ptr %0, i32 %52
  %57 = load i32, ptr %56, align 4, !tbaa !2
  %58 = add i32 %57, %55
  store i32 %58, ptr %56, align 4, !tbaa !2
  %59 = add nuw nsw i32 %52, 1
  %60 = icmp eq i32 %59, %3
  br i1 %60, label %50, label %51, !llvm.loop !12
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
!6 = distinct !{!6, !7, !8, !9}
!7 = !{!"llvm.loop.mustprogress"}
!8 = !{!"llvm.loop.isvectorized", i32 1}
!9 = !{!"llvm.loop.unroll.runtime.disable"}
!10 = !{!"branch_weights", i32 32, i32 32}
!11 = distinct !{!11, !7, !8, !9}
!12 = distinct !{!12, !7, !9, !8}
