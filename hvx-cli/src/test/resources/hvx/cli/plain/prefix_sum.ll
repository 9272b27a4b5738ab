; bytes: out=2*n a=2*n b=0 align=out:2,a:2
; Inclusive prefix sum of 16-bit deltas, with wrap-around (delta decoding).
source_filename = "plain/prefix_sum.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noundef readnone captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = icmp sgt i32 %3, 0
  br i1 %6, label %7, label %29

7:
  %8 = and i32 %3, 7
  %9 = icmp ult i32 %3, 8
  br i1 %9, label %14, label %10

10:
  %11 = and i32 %3, 2147483640
  br label %30

12:
  %13 = icmp eq i32 %8, 0
  br i1 %13, label %29, label %14

14:
  %15 = phi i32 [ 0, %7 ], [ %73, %12 ]
  %16 = phi i16 [ 0, %7 ], [ %71, %12 ]
  %17 = icmp ne i32 %8, 0
  tail call void @llvm.assume(i1 %17)
  br label %18

18:
  %19 = phi i32 [ %26, %18 ], [ %15, %14 ]
  %20 = phi i16 [ %24, %18 ], [ %16, %14 ]
  %21 = phi i32 [ %27, %18 ], [ 0, %14 ]
  %22 = getelementptr inbounds nuw i16, ptr %1, i32 %19
  %23 = load i16, ptr %22, align 2, !tbaa !6
  %24 = add i16 %23, %20
  %25 = getelementptr inbounds nuw i16, ptr %0, i32 %19
  store i16 %24, ptr %25, align 2, !tbaa !6
  %26 = add nuw nsw i32 %19, 1
  %27 = add i32 %21, 1
  %28 = icmp eq i32 %27, %8
  br i1 %28, label %29, label %18, !llvm.loop !8

29:
  ret void

30:
  %31 = phi i32 [ 0, %10 ], [ %73, %30 ]
  %32 = phi i16 [ 0, %10 ], [ %71, %30 ]
  %33 = phi i32 [ 0, %10 ], [ %74, %30 ]
  %34 = getelementptr inbounds nuw i16, ptr %1, i32 %31
  %35 = load i16, ptr %34, align 2, !tbaa !6
  %36 = add i16 %35, %32
  %37 = getelementptr inbounds nuw i16, ptr %0, i32 %31
  store i16 %36, ptr %37, align 2, !tbaa !6
  %38 = or disjoint i32 %31, 1
  %39 = getelementptr inbounds nuw i16, ptr %1, i32 %38
  %40 = load i16, ptr %39, align 2, !tbaa !6
  %41 = add i16 %40, %36
  %42 = getelementptr inbounds nuw i16, ptr %0, i32 %38
  store i16 %41, ptr %42, align 2, !tbaa !6
  %43 = or disjoint i32 %31, 2
  %44 = getelementptr inbounds nuw i16, ptr %1, i32 %43
  %45 = load i16, ptr %44, align 2, !tbaa !6
  %46 = add i16 %45, %41
  %47 = getelementptr inbounds nuw i16, ptr %0, i32 %43
  store i16 %46, ptr %47, align 2, !tbaa !6
  %48 = or disjoint i32 %31, 3
  %49 = getelementptr inbounds nuw i16, ptr %1, i32 %48
  %50 = load i16, ptr %49, align 2, !tbaa !6
  %51 = add i16 %50, %46
  %52 = getelementptr inbounds nuw i16, ptr %0, i32 %48
  store i16 %51, ptr %52, align 2, !tbaa !6
  %53 = or disjoint i32 %31, 4
  %54 = getelementptr inbounds nuw i16, ptr %1, i32 %53
  %55 = load i16, ptr %54, align 2, !tbaa !6
  %56 = add i16 %55, %51
  %57 = getelementptr inbounds nuw i16, ptr %0, i32 %53
  store i16 %56, ptr %57, align 2, !tbaa !6
  %58 = or disjoint i32 %31, 5
  %59 = getelementptr inbounds nuw i16, ptr %1, i32 %58
  %60 = load i16, ptr %59, align 2, !tbaa !6
  %61 = add i16 %60, %56
  %62 = getelementptr inbounds nuw i16, ptr %0, i32 %58
  store i16 %61, ptr %62, align 2, !tbaa !6
  %63 = or disjoint i32 %31, 6
  %64 = getelementptr inbounds nuw i16, ptr %1, i32 %63
  %65 = load i16, ptr %64, align 2, !tbaa !6
  %66 = add i16 %65, %61
  %67 = getelementptr inbounds nuw i16, ptr %0, i32 %63
  store i16 %66, ptr %67, align 2, !tbaa !6
  %68 = or disjoint i32 %31, 7
  %69 = getelementptr inbounds nuw i16, ptr %1, i32 %68
  %70 = load i16, ptr %69, align 2, !tbaa !6
  %71 = add i16 %70, %66
  %72 = getelementptr inbounds nuw i16, ptr %0, i32 %68
  store i16 %71, ptr %72, align 2, !tbaa !6
  %73 = add nuw nsw i32 %31, 8
  %74 = add i32 %33, 8
  %75 = icmp eq i32 %74, %11
  br i1 %75, label %12, label %30, !llvm.loop !10
}

declare void @llvm.assume(i1 noundef) #1

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="hexagonv66" "target-features"="+hvx-length128b,+hvxv66,+v66,-long-calls" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }

!llvm.module.flags = !{!0, !1}
!llvm.errno.tbaa = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{!3, !3, i64 0}
!3 = !{!"int", !4, i64 0}
!4 = !{!"omnipotent char", !5, i64 0}
!5 = !{!"Simple C/C++ TBAA"}
!6 = !{!7, !7, i64 0}
!7 = !{!"short", !4, i64 0}
!8 = distinct !{!8, !9}
!9 = !{!"llvm.loop.unroll.disable"}
!10 = distinct !{!10, !11}
!11 = !{!"llvm.loop.mustprogress"}
