; bytes: out=n//128*128 a=n//128*128 b=0
; Word division by a divisor that is fixed for the whole loop.
source_filename = "lower/divide_by_invariant.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noundef readnone captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = sdiv i32 %3, 128
  %7 = icmp sgt i32 %3, 127
  br i1 %7, label %8, label %31

8:
  %9 = insertelement <32 x i32> poison, i32 %4, i64 0
  %10 = shufflevector <32 x i32> %9, <32 x i32> poison, <32 x i32> zeroinitializer
  %11 = add nsw i32 %6, -1
  %12 = and i32 %6, 7
  %13 = icmp ult i32 %11, 7
  br i1 %13, label %18, label %14

14:
  %15 = and i32 %6, 16777208
  br label %32

16:
  %17 = icmp eq i32 %12, 0
  br i1 %17, label %31, label %18

18:
  %19 = phi i32 [ 0, %8 ], [ %74, %16 ]
  %20 = icmp ne i32 %12, 0
  tail call void @llvm.assume(i1 %20)
  br label %21

21:
  %22 = phi i32 [ %19, %18 ], [ %28, %21 ]
  %23 = phi i32 [ 0, %18 ], [ %29, %21 ]
  %24 = getelementptr inbounds nuw <32 x i32>, ptr %1, i32 %22
  %25 = load <32 x i32>, ptr %24, align 1, !tbaa !6
  %26 = sdiv <32 x i32> %25, %10
  %27 = getelementptr inbounds nuw <32 x i32>, ptr %0, i32 %22
  store <32 x i32> %26, ptr %27, align 1, !tbaa !6
  %28 = add nuw nsw i32 %22, 1
  %29 = add i32 %23, 1
  %30 = icmp eq i32 %29, %12
  br i1 %30, label %31, label %21, !llvm.loop !7

31:
  ret void

32:
  %33 = phi i32 [ 0, %14 ], [ %74, %32 ]
  %34 = phi i32 [ 0, %14 ], [ %75, %32 ]
  %35 = getelementptr inbounds nuw <32 x i32>, ptr %1, i32 %33
  %36 = load <32 x i32>, ptr %35, align 1, !tbaa !6
  %37 = sdiv <32 x i32> %36, %10
  %38 = getelementptr inbounds nuw <32 x i32>, ptr %0, i32 %33
  store <32 x i32> %37, ptr %38, align 1, !tbaa !6
  %39 = or disjoint i32 %33, 1
  %40 = getelementptr inbounds nuw <32 x i32>, ptr %1, i32 %39
  %41 = load <32 x i32>, ptr %40, align 1, !tbaa !6
  %42 = sdiv <32 x i32> %41, %10
  %43 = getelementptr inbounds nuw <32 x i32>, ptr %0, i32 %39
  store <32 x i32> %42, ptr %43, align 1, !tbaa !6
  %44 = or disjoint i32 %33, 2
  %45 = getelementptr inbounds nuw <32 x i32>, ptr %1, i32 %44
  %46 = load <32 x i32>, ptr %45, align 1, !tbaa !6
  %47 = sdiv <32 x i32> %46, %10
  %48 = getelementptr inbounds nuw <32 x i32>, ptr %0, i32 %44
  store <32 x i32> %47, ptr %48, align 1, !tbaa !6
  %49 = or disjoint i32 %33, 3
  %50 = getelementptr inbounds nuw <32 x i32>, ptr %1, i32 %49
  %51 = load <32 x i32>, ptr %50, align 1, !tbaa !6
  %52 = sdiv <32 x i32> %51, %10
  %53 = getelementptr inbounds nuw <32 x i32>, ptr %0, i32 %49
  store <32 x i32> %52, ptr %53, align 1, !tbaa !6
  %54 = or disjoint i32 %33, 4
  %55 = getelementptr inbounds nuw <32 x i32>, ptr %1, i32 %54
  %56 = load <32 x i32>, ptr %55, align 1, !tbaa !6
  %57 = sdiv <32 x i32> %56, %10
  %58 = getelementptr inbounds nuw <32 x i32>, ptr %0, i32 %54
  store <32 x i32> %57, ptr %58, align 1, !tbaa !6
  %59 = or disjoint i32 %33, 5
  %60 = getelementptr inbounds nuw <32 x i32>, ptr %1, i32 %59
  %61 = load <32 x i32>, ptr %60, align 1, !tbaa !6
  %62 = sdiv <32 x i32> %61, %10
  %63 = getelementptr inbounds nuw <32 x i32>, ptr %0, i32 %59
  store <32 x i32> %62, ptr %63, align 1, !tbaa !6
  %64 = or disjoint i32 %33, 6
  %65 = getelementptr inbounds nuw <32 x i32>, ptr %1, i32 %64
  %66 = load <32 x i32>, ptr %65, align 1, !tbaa !6
  %67 = sdiv <32 x i32> %66, %10
  %68 = getelementptr inbounds nuw <32 x i32>, ptr %0, i32 %64
  store <32 x i32> %67, ptr %68, align 1, !tbaa !6
  %69 = or disjoint i32 %33, 7
  %70 = getelementptr inbounds nuw <32 x i32>, ptr %1, i32 %69
  %71 = load <32 x i32>, ptr %70, align 1, !tbaa !6
  %72 = sdiv <32 x i32> %71, %10
  %73 = getelementptr inbounds nuw <32 x i32>, ptr %0, i32 %69
  store <32 x i32> %72, ptr %73, align 1, !tbaa !6
  %74 = add nuw nsw i32 %33, 8
  %75 = add i32 %34, 8
  %76 = icmp eq i32 %75, %15
  br i1 %76, label %16, label %32, !llvm.loop !9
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
!6 = !{!4, !4, i64 0}
!7 = distinct !{!7, !8}
!8 = !{!"llvm.loop.unroll.disable"}
!9 = distinct !{!9, !10}
!10 = !{!"llvm.loop.mustprogress"}
