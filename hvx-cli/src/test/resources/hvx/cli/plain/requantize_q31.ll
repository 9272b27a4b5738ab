; bytes: out=n a=4*n b=12 align=a:4,b:4
; Requantizes int32 to int8: rounded Q31 multiply, rounding shift (ties away from zero), zero point and clamp; parameters at run time.
source_filename = "plain/requantize_q31.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef readonly captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = getelementptr inbounds nuw i8, ptr %2, i32 4
  %7 = load i32, ptr %6, align 4, !tbaa !2
  %8 = and i32 %7, 7
  %9 = add nuw nsw i32 %8, 20
  %10 = getelementptr inbounds nuw i8, ptr %2, i32 8
  %11 = load i32, ptr %10, align 4, !tbaa !2
  %12 = shl i32 %11, 24
  %13 = ashr exact i32 %12, 24
  %14 = shl nuw nsw i32 1048576, %8
  %15 = add nsw i32 %14, -1
  %16 = icmp sgt i32 %3, 0
  br i1 %16, label %17, label %106

17:
  %18 = load i32, ptr %2, align 4, !tbaa !2
  %19 = and i32 %18, 1073741823
  %20 = or disjoint i32 %19, 1073741824
  %21 = zext nneg i32 %20 to i64
  %22 = lshr i32 %15, 1
  %23 = icmp ult i32 %3, 4
  br i1 %23, label %104, label %24

24:
  %25 = icmp ult i32 %3, 32
  br i1 %25, label %66, label %26

26:
  %27 = and i32 %3, 28
  %28 = and i32 %3, 2147483616
  %29 = insertelement <32 x i64> poison, i64 %21, i64 0
  %30 = shufflevector <32 x i64> %29, <32 x i64> poison, <32 x i32> zeroinitializer
  %31 = insertelement <32 x i32> poison, i32 %22, i64 0
  %32 = shufflevector <32 x i32> %31, <32 x i32> poison, <32 x i32> zeroinitializer
  %33 = insertelement <32 x i32> poison, i32 %9, i64 0
  %34 = shufflevector <32 x i32> %33, <32 x i32> poison, <32 x i32> zeroinitializer
  %35 = insertelement <32 x i32> poison, i32 %15, i64 0
  %36 = shufflevector <32 x i32> %35, <32 x i32> poison, <32 x i32> zeroinitializer
  %37 = insertelement <32 x i32> poison, i32 %13, i64 0
  %38 = shufflevector <32 x i32> %37, <32 x i32> poison, <32 x i32> zeroinitializer
  br label %39

39:
  %40 = phi i32 [ 0, %26 ], [ %60, %39 ]
  %41 = getelementptr inbounds nuw i32, ptr %1, i32 %40
  %42 = load <32 x i32>, ptr %41, align 4, !tbaa !2
  %43 = sext <32 x i32> %42 to <32 x i64>
  %44 = mul nsw <32 x i64> %30, %43
  %45 = add nsw <32 x i64> %44, splat (i64 1073741824)
  %46 = lshr <32 x i64> %45, splat (i64 31)
  %47 = trunc <32 x i64> %46 to <32 x i32>
  %48 = lshr <32 x i32> %47, splat (i32 31)
  %49 = add nuw nsw <32 x i32> %48, %32
  %50 = ashr <32 x i32> %47, %34
  %51 = and <32 x i32> %36, %47
  %52 = icmp ugt <32 x i32> %51, %49
  %53 = zext <32 x i1> %52 to <32 x i32>
  %54 = add nsw <32 x i32> %50, %38
  %55 = add nsw <32 x i32> %54, %53
  %56 = tail call <32 x i32> @llvm.smax.v32i32(<32 x i32> %55, <32 x i32> splat (i32 -128))
  %57 = tail call <32 x i32> @llvm.smin.v32i32(<32 x i32> %56, <32 x i32> splat (i32 127))
  %58 = trunc nsw <32 x i32> %57 to <32 x i8>
  %59 = getelementptr inbounds nuw i8, ptr %0, i32 %40
  store <32 x i8> %58, ptr %59, align 1, !tbaa !6
  %60 = add nuw i32 %40, 32
  %61 = icmp eq i32 %60, %28
  br i1 %61, label %62, label %39, !llvm.loop !7

62:
  %63 = icmp eq i32 %3, %28
  br i1 %63, label %106, label %64

64:
  %65 = icmp eq i32 %27, 0
  br i1 %65, label %104, label %66, !prof !11

66:
  %67 = phi i32 [ %28, %64 ], [ 0, %24 ]
  %68 = and i32 %3, 2147483644
  %69 = insertelement <4 x i64> poison, i64 %21, i64 0
  %70 = shufflevector <4 x i64> %69, <4 x i64> poison, <4 x i32> zeroinitializer
  %71 = insertelement <4 x i32> poison, i32 %22, i64 0
  %72 = shufflevector <4 x i32> %71, <4 x i32> poison, <4 x i32> zeroinitializer
  %73 = insertelement <4 x i32> poison, i32 %9, i64 0
  %74 = shufflevector <4 x i32> %73, <4 x i32> poison, <4 x i32> zeroinitializer
  %75 = insertelement <4 x i32> poison, i32 %15, i64 0
  %76 = shufflevector <4 x i32> %75, <4 x i32> poison, <4 x i32> zeroinitializer
  %77 = insertelement <4 x i32> poison, i32 %13, i64 0
  %78 = shufflevector <4 x i32> %77, <4 x i32> poison, <4 x i32> zeroinitializer
  br label %79

79:
  %80 = phi i32 [ %67, %66 ], [ %100, %79 ]
  %81 = getelementptr inbounds nuw i32, ptr %1, i32 %80
  %82 = load <4 x i32>, ptr %81, align 4, !tbaa !2
  %83 = sext <4 x i32> %82 to <4 x i64>
  %84 = mul nsw <4 x i64> %70, %83
  %85 = add nsw <4 x i64> %84, splat (i64 1073741824)
  %86 = lshr <4 x i64> %85, splat (i64 31)
  %87 = trunc <4 x i64> %86 to <4 x i32>
  %88 = lshr <4 x i32> %87, splat (i32 31)
  %89 = add nuw nsw <4 x i32> %88, %72
  %90 = ashr <4 x i32> %87, %74
  %91 = and <4 x i32> %76, %87
  %92 = icmp ugt <4 x i32> %91, %89
  %93 = zext <4 x i1> %92 to <4 x i32>
  %94 = add nsw <4 x i32> %90, %78
  %95 = add nsw <4 x i32> %94, %93
  %96 = tail call <4 x i32> @llvm.smax.v4i32(<4 x i32> %95, <4 x i32> splat (i32 -128))
  %97 = tail call <4 x i32> @llvm.smin.v4i32(<4 x i32> %96, <4 x i32> splat (i32 127))
  %98 = trunc nsw <4 x i32> %97 to <4 x i8>
  %99 = getelementptr inbounds nuw i8, ptr %0, i32 %80
  store <4 x i8> %98, ptr %99, align 1, !tbaa !6
  %100 = add nuw i32 %80, 4
  %101 = icmp eq i32 %100, %68
  br i1 %101, label %102, label %79, !llvm.loop !12

102:
  %103 = icmp eq i32 %3, %68
  br i1 %103, label %106, label %104

104:
  %105 = phi i32 [ 0, %17 ], [ %28, %64 ], [ %68, %102 ]
  br label %107

106:
  ret void

107:
  %108 = phi i32 [ %128, %107 ], [ %105, %104 ]
  %109 = getelementptr inbounds nuw i32, ptr %1, i32 %108
  %110 = load i32, ptr %109, align 4, !tbaa !2
  %111 = sext i32 %110 to i64
  %112 = mul nsw i64 %111, %21
  %113 = add nsw i64 %112, 1073741824
  %114 = lshr i64 %113, 31
  %115 = trunc i64 %114 to i32
  %116 = lshr i32 %115, 31
  %117 = add nuw nsw i32 %116, %22
  %118 = ashr i32 %115, %9
  %119 = and i32 %15, %115
  %120 = icmp samesign ugt i32 %119, %117
  %121 = zext i1 %120 to i32
  %122 = add nsw i32 %118, %13
  %123 = add nsw i32 %122, %121
  %124 = tail call i32 @llvm.smax.i32(i32 range(i32 -2176, 2176) %123, i32 -128)
  %125 = tail call range(i32 -128, 128) i32 @llvm.smin.i32(i32 %124, i32 127)
  %126 = trunc nsw i32 %125 to i8
  %127 = getelementptr inbounds nuw i8, ptr %0, i32 %108
  store i8 %126, ptr %127, align 1, !tbaa !6
  %128 = add nuw nsw i32 %108, 1
  %129 = icmp eq i32 %128, %3
  br i1 %129, label %106, label %107, !llvm.loop !13
}

declare i32 @llvm.smin.i32(i32, i32) #1

declare i32 @llvm.smax.i32(i32, i32) #1

declare <32 x i32> @llvm.smax.v32i32(<32 x i32>, <32 x i32>) #1

declare <32 x i32> @llvm.smin.v32i32(<32 x i32>, <32 x i32>) #1

declare <4 x i32> @llvm.smax.v4i32(<4 x i32>, <4 x i32>) #1

declare <4 x i32> @llvm.smin.v4i32(<4 x i32>, <4 x i32>) #1

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="hexagonv66" "target-features"="+hvx-length128b,+hvxv66,+v66,-long-calls" }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0, !1}
!llvm.errno.tbaa = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{!3, !3, i64 0}
!3 = !{!"int", !4, i64 0}
!4 = !{!"omnipotent char", !5, i64 0}
!5 = !{!"Simple C/C++ TBAA"}
!6 = !{!4, !4, i64 0}
!7 = distinct !{!7, !8, !9, !10}
!8 = !{!"llvm.loop.mustprogress"}
!9 = !{!"llvm.loop.isvectorized", i32 1}
!10 = !{!"llvm.loop.unroll.runtime.disable"}
!11 = !{!"branch_weights", i32 4, i32 28}
!12 = distinct !{!12, !8, !9, !10}
!13 = distinct !{!13, !8, !10, !9}
