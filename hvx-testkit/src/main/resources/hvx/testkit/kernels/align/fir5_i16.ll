; bytes: out=2*n a=2*n+8 b=10 align=out:2,a:2,b:2
; Five taps with coefficients read at run time.
source_filename = "align/fir5_i16.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef readonly captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = icmp sgt i32 %3, 0
  br i1 %5, label %6, label %120

6:
  %7 = load <4 x i16>, ptr %2, align 2, !tbaa !6
  %8 = getelementptr inbounds nuw i8, ptr %2, i32 8
  %9 = load i16, ptr %8, align 2, !tbaa !6
  %10 = icmp ult i32 %3, 64
  br i1 %10, label %105, label %11

11:
  %12 = icmp ult i32 %3, 128
  br i1 %12, label %70, label %13

13:
  %14 = and i32 %3, 64
  %15 = and i32 %3, 2147483520
  %16 = shufflevector <4 x i16> %7, <4 x i16> poison, <64 x i32> zeroinitializer
  %17 = shufflevector <4 x i16> %7, <4 x i16> poison, <64 x i32> <i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1>
  %18 = shufflevector <4 x i16> %7, <4 x i16> poison, <64 x i32> <i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2>
  %19 = shufflevector <4 x i16> %7, <4 x i16> poison, <64 x i32> <i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3>
  %20 = insertelement <64 x i16> poison, i16 %9, i64 0
  %21 = shufflevector <64 x i16> %20, <64 x i16> poison, <64 x i32> zeroinitializer
  br label %22

22:
  %23 = phi i32 [ 0, %13 ], [ %64, %22 ]
  %24 = getelementptr inbounds nuw i16, ptr %1, i32 %23
  %25 = getelementptr inbounds nuw i8, ptr %24, i32 128
  %26 = load <64 x i16>, ptr %24, align 2, !tbaa !6
  %27 = load <64 x i16>, ptr %25, align 2, !tbaa !6
  %28 = mul <64 x i16> %16, %26
  %29 = mul <64 x i16> %16, %27
  %30 = getelementptr inbounds nuw i8, ptr %24, i32 2
  %31 = getelementptr inbounds nuw i8, ptr %24, i32 130
  %32 = load <64 x i16>, ptr %30, align 2, !tbaa !6
  %33 = load <64 x i16>, ptr %31, align 2, !tbaa !6
  %34 = mul <64 x i16> %17, %32
  %35 = mul <64 x i16> %17, %33
  %36 = add <64 x i16> %34, %28
  %37 = add <64 x i16> %35, %29
  %38 = getelementptr inbounds nuw i8, ptr %24, i32 4
  %39 = getelementptr inbounds nuw i8, ptr %24, i32 132
  %40 = load <64 x i16>, ptr %38, align 2, !tbaa !6
  %41 = load <64 x i16>, ptr %39, align 2, !tbaa !6
  %42 = mul <64 x i16> %18, %40
  %43 = mul <64 x i16> %18, %41
  %44 = add <64 x i16> %42, %36
  %45 = add <64 x i16> %43, %37
  %46 = getelementptr inbounds nuw i8, ptr %24, i32 6
  %47 = getelementptr inbounds nuw i8, ptr %24, i32 134
  %48 = load <64 x i16>, ptr %46, align 2, !tbaa !6
  %49 = load <64 x i16>, ptr %47, align 2, !tbaa !6
  %50 = mul <64 x i16> %19, %48
  %51 = mul <64 x i16> %19, %49
  %52 = add <64 x i16> %50, %44
  %53 = add <64 x i16> %51, %45
  %54 = getelementptr inbounds nuw i8, ptr %24, i32 8
  %55 = getelementptr inbounds nuw i8, ptr %24, i32 136
  %56 = load <64 x i16>, ptr %54, align 2, !tbaa !6
  %57 = load <64 x i16>, ptr %55, align 2, !tbaa !6
  %58 = mul <64 x i16> %21, %56
  %59 = mul <64 x i16> %21, %57
  %60 = add <64 x i16> %58, %52
  %61 = add <64 x i16> %59, %53
  %62 = getelementptr inbounds nuw i16, ptr %0, i32 %23
  %63 = getelementptr inbounds nuw i8, ptr %62, i32 128
  store <64 x i16> %60, ptr %62, align 2, !tbaa !6
  store <64 x i16> %61, ptr %63, align 2, !tbaa !6
  %64 = add nuw i32 %23, 128
  %65 = icmp eq i32 %64, %15
  br i1 %65, label %66, label %22, !llvm.loop !8

66:
  %67 = icmp eq i32 %3, %15
  br i1 %67, label %120, label %68

68:
  %69 = icmp eq i32 %14, 0
  br i1 %69, label %105, label %70, !prof !12

70:
  %71 = phi i32 [ %15, %68 ], [ 0, %11 ]
  %72 = and i32 %3, 2147483584
  %73 = shufflevector <4 x i16> %7, <4 x i16> poison, <64 x i32> zeroinitializer
  %74 = shufflevector <4 x i16> %7, <4 x i16> poison, <64 x i32> <i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1>
  %75 = shufflevector <4 x i16> %7, <4 x i16> poison, <64 x i32> <i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2>
  %76 = shufflevector <4 x i16> %7, <4 x i16> poison, <64 x i32> <i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3>
  %77 = insertelement <64 x i16> poison, i16 %9, i64 0
  %78 = shufflevector <64 x i16> %77, <64 x i16> poison, <64 x i32> zeroinitializer
  br label %79

79:
  %80 = phi i32 [ %71, %70 ], [ %101, %79 ]
  %81 = getelementptr inbounds nuw i16, ptr %1, i32 %80
  %82 = load <64 x i16>, ptr %81, align 2, !tbaa !6
  %83 = mul <64 x i16> %73, %82
  %84 = getelementptr inbounds nuw i8, ptr %81, i32 2
  %85 = load <64 x i16>, ptr %84, align 2, !tbaa !6
  %86 = mul <64 x i16> %74, %85
  %87 = add <64 x i16> %86, %83
  %88 = getelementptr inbounds nuw i8, ptr %81, i32 4
  %89 = load <64 x i16>, ptr %88, align 2, !tbaa !6
  %90 = mul <64 x i16> %75, %89
  %91 = add <64 x i16> %90, %87
  %92 = getelementptr inbounds nuw i8, ptr %81, i32 6
  %93 = load <64 x i16>, ptr %92, align 2, !tbaa !6
  %94 = mul <64 x i16> %76, %93
  %95 = add <64 x i16> %94, %91
  %96 = getelementptr inbounds nuw i8, ptr %81, i32 8
  %97 = load <64 x i16>, ptr %96, align 2, !tbaa !6
  %98 = mul <64 x i16> %78, %97
  %99 = add <64 x i16> %98, %95
  %100 = getelementptr inbounds nuw i16, ptr %0, i32 %80
  store <64 x i16> %99, ptr %100, align 2, !tbaa !6
  %101 = add nuw i32 %80, 64
  %102 = icmp eq i32 %101, %72
  br i1 %102, label %103, label %79, !llvm.loop !13

103:
  %104 = icmp eq i32 %3, %72
  br i1 %104, label %120, label %105

105:
  %106 = phi i32 [ 0, %6 ], [ %15, %68 ], [ %72, %103 ]
  br label %107

107:
  %108 = phi i32 [ %118, %107 ], [ %106, %105 ]
  %109 = getelementptr inbounds nuw i16, ptr %1, i32 %108
  %110 = load <4 x i16>, ptr %109, align 2, !tbaa !6
  %111 = mul <4 x i16> %7, %110
  %112 = getelementptr inbounds nuw i8, ptr %109, i32 8
  %113 = load i16, ptr %112, align 2, !tbaa !6
  %114 = mul i16 %9, %113
  %115 = tail call i16 @llvm.vector.reduce.add.v4i16(<4 x i16> %111)
  %116 = add i16 %115, %114
  %117 = getelementptr inbounds nuw i16, ptr %0, i32 %108
  store i16 %116, ptr %117, align 2, !tbaa !6
  %118 = add nuw nsw i32 %108, 1
  %119 = icmp eq i32 %118, %3
  br i1 %119, label %120, label %107, !llvm.loop !14

120:
  ret void
}

declare i16 @llvm.vector.reduce.add.v4i16(<4 x i16>) #1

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
!6 = !{!7, !7, i64 0}
!7 = !{!"short", !4, i64 0}
!8 = distinct !{!8, !9, !10, !11}
!9 = !{!"llvm.loop.mustprogress"}
!10 = !{!"llvm.loop.isvectorized", i32 1}
!11 = !{!"llvm.loop.unroll.runtime.disable"}
!12 = !{!"branch_weights", i32 64, i32 64}
!13 = distinct !{!13, !9, !10, !11}
!14 = distinct !{!14, !9, !11, !10}
