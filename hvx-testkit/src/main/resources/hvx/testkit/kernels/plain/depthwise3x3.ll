; bytes: out=n//32*32 a=n//32*60 b=n//32*9
; Depthwise 3x3 convolution, NHWC int8, 4x8 outputs of n/32 channels, with a rounding shift and clamp.
source_filename = "plain/depthwise3x3.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef readonly captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = sdiv i32 %3, 32
  %7 = icmp sgt i32 %3, 31
  %8 = shl nuw nsw i32 %6, 1
  %9 = mul nuw nsw i32 %6, 3
  %10 = shl nuw nsw i32 %6, 2
  %11 = mul nuw nsw i32 %6, 5
  %12 = mul nuw nsw i32 %6, 6
  %13 = mul nuw nsw i32 %6, 7
  %14 = shl nuw nsw i32 %6, 3
  br label %15

15:
  %16 = phi i32 [ 0, %5 ], [ %47, %46 ]
  %17 = shl nuw nsw i32 %16, 3
  %18 = mul nuw i32 %16, 10
  %19 = add nuw i32 %18, 20
  %20 = add nuw i32 %18, 10
  br label %22

21:
  ret void

22:
  %23 = phi i32 [ 0, %15 ], [ %132, %131 ]
  br i1 %7, label %24, label %131

24:
  %25 = add nuw nsw i32 %23, %17
  %26 = mul nuw nsw i32 %25, %6
  %27 = getelementptr i8, ptr %0, i32 %26
  %28 = add nuw nsw i32 %19, %23
  %29 = mul nuw nsw i32 %28, %6
  %30 = add nuw nsw i32 %18, %23
  %31 = mul nuw nsw i32 %30, %6
  %32 = add nuw nsw i32 %30, 1
  %33 = mul nuw nsw i32 %32, %6
  %34 = add nuw nsw i32 %30, 2
  %35 = mul nuw nsw i32 %34, %6
  %36 = add nuw nsw i32 %20, %23
  %37 = mul nuw nsw i32 %36, %6
  %38 = add nuw nsw i32 %36, 1
  %39 = mul nuw nsw i32 %38, %6
  %40 = add nuw nsw i32 %36, 2
  %41 = mul nuw nsw i32 %40, %6
  %42 = add nuw nsw i32 %28, 1
  %43 = mul nuw nsw i32 %42, %6
  %44 = add nuw nsw i32 %28, 2
  %45 = mul nuw nsw i32 %44, %6
  br label %49

46:
  %47 = add nuw nsw i32 %16, 1
  %48 = icmp eq i32 %47, 4
  br i1 %48, label %21, label %15, !llvm.loop !6

49:
  %50 = phi i32 [ 0, %24 ], [ %129, %49 ]
  %51 = getelementptr i8, ptr %1, i32 %50
  %52 = getelementptr i8, ptr %2, i32 %50
  %53 = getelementptr i8, ptr %51, i32 %31
  %54 = load i8, ptr %53, align 1, !tbaa !8
  %55 = sext i8 %54 to i32
  %56 = load i8, ptr %52, align 1, !tbaa !8
  %57 = sext i8 %56 to i32
  %58 = mul nsw i32 %57, %55
  %59 = getelementptr i8, ptr %51, i32 %33
  %60 = load i8, ptr %59, align 1, !tbaa !8
  %61 = sext i8 %60 to i32
  %62 = getelementptr i8, ptr %52, i32 %6
  %63 = load i8, ptr %62, align 1, !tbaa !8
  %64 = sext i8 %63 to i32
  %65 = mul nsw i32 %64, %61
  %66 = add nsw i32 %65, %58
  %67 = getelementptr i8, ptr %51, i32 %35
  %68 = load i8, ptr %67, align 1, !tbaa !8
  %69 = sext i8 %68 to i32
  %70 = getelementptr i8, ptr %52, i32 %8
  %71 = load i8, ptr %70, align 1, !tbaa !8
  %72 = sext i8 %71 to i32
  %73 = mul nsw i32 %72, %69
  %74 = add nsw i32 %73, %66
  %75 = getelementptr i8, ptr %51, i32 %37
  %76 = load i8, ptr %75, align 1, !tbaa !8
  %77 = sext i8 %76 to i32
  %78 = getelementptr i8, ptr %52, i32 %9
  %79 = load i8, ptr %78, align 1, !tbaa !8
  %80 = sext i8 %79 to i32
  %81 = mul nsw i32 %80, %77
  %82 = add nsw i32 %81, %74
  %83 = getelementptr i8, ptr %51, i32 %39
  %84 = load i8, ptr %83, align 1, !tbaa !8
  %85 = sext i8 %84 to i32
  %86 = getelementptr i8, ptr %52, i32 %10
  %87 = load i8, ptr %86, align 1, !tbaa !8
  %88 = sext i8 %87 to i32
  %89 = mul nsw i32 %88, %85
  %90 = add nsw i32 %89, %82
  %91 = getelementptr i8, ptr %51, i32 %41
  %92 = load i8, ptr %91, align 1, !tbaa !8
  %93 = sext i8 %92 to i32
  %94 = getelementptr i8, ptr %52, i32 %11
  %95 = load i8, ptr %94, align 1, !tbaa !8
  %96 = sext i8 %95 to i32
  %97 = mul nsw i32 %96, %93
  %98 = add nsw i32 %97, %90
  %99 = getelementptr i8, ptr %51, i32 %29
  %100 = load i8, ptr %99, align 1, !tbaa !8
  %101 = sext i8 %100 to i32
  %102 = getelementptr i8, ptr %52, i32 %12
  %103 = load i8, ptr %102, align 1, !tbaa !8
  %104 = sext i8 %103 to i32
  %105 = mul nsw i32 %104, %101
  %106 = add nsw i32 %105, %98
  %107 = getelementptr i8, ptr %51, i32 %43
  %108 = load i8, ptr %107, align 1, !tbaa !8
  %109 = sext i8 %108 to i32
  %110 = getelementptr i8, ptr %52, i32 %13
  %111 = load i8, ptr %110, align 1, !tbaa !8
  %112 = sext i8 %111 to i32
  %113 = mul nsw i32 %112, %109
  %114 = add nsw i32 %113, %106
  %115 = getelementptr i8, ptr %51, i32 %45
  %116 = load i8, ptr %115, align 1, !tbaa !8
  %117 = sext i8 %116 to i32
  %118 = getelementptr i8, ptr %52, i32 %14
  %119 = load i8, ptr %118, align 1, !tbaa !8
  %120 = sext i8 %119 to i32
  %121 = mul nsw i32 %120, %117
  %122 = add nsw i32 %121, %114
  %123 = add nsw i32 %122, 128
  %124 = ashr i32 %123, 8
  %125 = tail call i32 @llvm.smax.i32(i32 range(i32 -8388608, 8388608) %124, i32 -128)
  %126 = tail call range(i32 -128, 128) i32 @llvm.smin.i32(i32 %125, i32 127)
  %127 = trunc nsw i32 %126 to i8
  %128 = getelementptr i8, ptr %27, i32 %50
  store i8 %127, ptr %128, align 1, !tbaa !8
  %129 = add nuw nsw i32 %50, 1
  %130 = icmp eq i32 %129, %6
  br i1 %130, label %131, label %49, !llvm.loop !9

131:
  %132 = add nuw nsw i32 %23, 1
  %133 = icmp eq i32 %132, 8
  br i1 %133, label %46, label %22, !llvm.loop !10
}

declare i32 @llvm.smin.i32(i32, i32) #1

declare i32 @llvm.smax.i32(i32, i32) #1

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
!6 = distinct !{!6, !7}
!7 = !{!"llvm.loop.mustprogress"}
!8 = !{!4, !4, i64 0}
!9 = distinct !{!9, !7}
!10 = distinct !{!10, !7}
