; bytes: out=2*n a=2*n+22 b=0 align=out:2,a:2
; A 12-tap Q15 low-pass FIR on int16 with constant taps, a 32-bit sum, rounding and saturation.
source_filename = "plain/fir_i16.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noundef readnone captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = icmp sgt i32 %3, 0
  br i1 %6, label %7, label %186

7:
  %8 = icmp ult i32 %3, 16
  br i1 %8, label %161, label %9

9:
  %10 = icmp ult i32 %3, 64
  br i1 %10, label %87, label %11

11:
  %12 = and i32 %3, 48
  %13 = and i32 %3, 2147483584
  br label %14

14:
  %15 = phi i32 [ 0, %11 ], [ %81, %14 ]
  %16 = getelementptr inbounds nuw i16, ptr %1, i32 %15
  %17 = load <64 x i16>, ptr %16, align 2, !tbaa !6
  %18 = sext <64 x i16> %17 to <64 x i32>
  %19 = mul nsw <64 x i32> %18, splat (i32 -312)
  %20 = add nsw <64 x i32> %19, splat (i32 16384)
  %21 = getelementptr inbounds nuw i8, ptr %16, i32 2
  %22 = load <64 x i16>, ptr %21, align 2, !tbaa !6
  %23 = sext <64 x i16> %22 to <64 x i32>
  %24 = mul nsw <64 x i32> %23, splat (i32 -741)
  %25 = add nsw <64 x i32> %24, %20
  %26 = getelementptr inbounds nuw i8, ptr %16, i32 4
  %27 = load <64 x i16>, ptr %26, align 2, !tbaa !6
  %28 = sext <64 x i16> %27 to <64 x i32>
  %29 = mul nsw <64 x i32> %28, splat (i32 -205)
  %30 = add nsw <64 x i32> %29, %25
  %31 = getelementptr inbounds nuw i8, ptr %16, i32 6
  %32 = load <64 x i16>, ptr %31, align 2, !tbaa !6
  %33 = sext <64 x i16> %32 to <64 x i32>
  %34 = mul nsw <64 x i32> %33, splat (i32 2210)
  %35 = add nsw <64 x i32> %34, %30
  %36 = getelementptr inbounds nuw i8, ptr %16, i32 8
  %37 = load <64 x i16>, ptr %36, align 2, !tbaa !6
  %38 = sext <64 x i16> %37 to <64 x i32>
  %39 = mul nsw <64 x i32> %38, splat (i32 6147)
  %40 = add nsw <64 x i32> %39, %35
  %41 = getelementptr inbounds nuw i8, ptr %16, i32 10
  %42 = load <64 x i16>, ptr %41, align 2, !tbaa !6
  %43 = sext <64 x i16> %42 to <64 x i32>
  %44 = mul nsw <64 x i32> %43, splat (i32 9285)
  %45 = add nsw <64 x i32> %44, %40
  %46 = getelementptr inbounds nuw i8, ptr %16, i32 12
  %47 = load <64 x i16>, ptr %46, align 2, !tbaa !6
  %48 = sext <64 x i16> %47 to <64 x i32>
  %49 = mul nsw <64 x i32> %48, splat (i32 9285)
  %50 = add nsw <64 x i32> %49, %45
  %51 = getelementptr inbounds nuw i8, ptr %16, i32 14
  %52 = load <64 x i16>, ptr %51, align 2, !tbaa !6
  %53 = sext <64 x i16> %52 to <64 x i32>
  %54 = mul nsw <64 x i32> %53, splat (i32 6147)
  %55 = add nsw <64 x i32> %54, %50
  %56 = getelementptr inbounds nuw i8, ptr %16, i32 16
  %57 = load <64 x i16>, ptr %56, align 2, !tbaa !6
  %58 = sext <64 x i16> %57 to <64 x i32>
  %59 = mul nsw <64 x i32> %58, splat (i32 2210)
  %60 = add nsw <64 x i32> %59, %55
  %61 = getelementptr inbounds nuw i8, ptr %16, i32 18
  %62 = load <64 x i16>, ptr %61, align 2, !tbaa !6
  %63 = sext <64 x i16> %62 to <64 x i32>
  %64 = mul nsw <64 x i32> %63, splat (i32 -205)
  %65 = add nsw <64 x i32> %64, %60
  %66 = getelementptr inbounds nuw i8, ptr %16, i32 20
  %67 = load <64 x i16>, ptr %66, align 2, !tbaa !6
  %68 = sext <64 x i16> %67 to <64 x i32>
  %69 = mul nsw <64 x i32> %68, splat (i32 -741)
  %70 = add nsw <64 x i32> %69, %65
  %71 = getelementptr inbounds nuw i8, ptr %16, i32 22
  %72 = load <64 x i16>, ptr %71, align 2, !tbaa !6
  %73 = sext <64 x i16> %72 to <64 x i32>
  %74 = mul nsw <64 x i32> %73, splat (i32 -312)
  %75 = add nsw <64 x i32> %74, %70
  %76 = ashr <64 x i32> %75, splat (i32 15)
  %77 = tail call <64 x i32> @llvm.smax.v64i32(<64 x i32> %76, <64 x i32> splat (i32 -32768))
  %78 = tail call <64 x i32> @llvm.smin.v64i32(<64 x i32> %77, <64 x i32> splat (i32 32767))
  %79 = trunc nsw <64 x i32> %78 to <64 x i16>
  %80 = getelementptr inbounds nuw i16, ptr %0, i32 %15
  store <64 x i16> %79, ptr %80, align 2, !tbaa !6
  %81 = add nuw i32 %15, 64
  %82 = icmp eq i32 %81, %13
  br i1 %82, label %83, label %14, !llvm.loop !8

83:
  %84 = icmp eq i32 %3, %13
  br i1 %84, label %186, label %85

85:
  %86 = icmp eq i32 %12, 0
  br i1 %86, label %161, label %87, !prof !12

87:
  %88 = phi i32 [ %13, %85 ], [ 0, %9 ]
  %89 = and i32 %3, 2147483632
  br label %90

90:
  %91 = phi i32 [ %88, %87 ], [ %157, %90 ]
  %92 = getelementptr inbounds nuw i16, ptr %1, i32 %91
  %93 = load <16 x i16>, ptr %92, align 2, !tbaa !6
  %94 = sext <16 x i16> %93 to <16 x i32>
  %95 = mul nsw <16 x i32> %94, splat (i32 -312)
  %96 = add nsw <16 x i32> %95, splat (i32 16384)
  %97 = getelementptr inbounds nuw i8, ptr %92, i32 2
  %98 = load <16 x i16>, ptr %97, align 2, !tbaa !6
  %99 = sext <16 x i16> %98 to <16 x i32>
  %100 = mul nsw <16 x i32> %99, splat (i32 -741)
  %101 = add nsw <16 x i32> %100, %96
  %102 = getelementptr inbounds nuw i8, ptr %92, i32 4
  %103 = load <16 x i16>, ptr %102, align 2, !tbaa !6
  %104 = sext <16 x i16> %103 to <16 x i32>
  %105 = mul nsw <16 x i32> %104, splat (i32 -205)
  %106 = add nsw <16 x i32> %105, %101
  %107 = getelementptr inbounds nuw i8, ptr %92, i32 6
  %108 = load <16 x i16>, ptr %107, align 2, !tbaa !6
  %109 = sext <16 x i16> %108 to <16 x i32>
  %110 = mul nsw <16 x i32> %109, splat (i32 2210)
  %111 = add nsw <16 x i32> %110, %106
  %112 = getelementptr inbounds nuw i8, ptr %92, i32 8
  %113 = load <16 x i16>, ptr %112, align 2, !tbaa !6
  %114 = sext <16 x i16> %113 to <16 x i32>
  %115 = mul nsw <16 x i32> %114, splat (i32 6147)
  %116 = add nsw <16 x i32> %115, %111
  %117 = getelementptr inbounds nuw i8, ptr %92, i32 10
  %118 = load <16 x i16>, ptr %117, align 2, !tbaa !6
  %119 = sext <16 x i16> %118 to <16 x i32>
  %120 = mul nsw <16 x i32> %119, splat (i32 9285)
  %121 = add nsw <16 x i32> %120, %116
  %122 = getelementptr inbounds nuw i8, ptr %92, i32 12
  %123 = load <16 x i16>, ptr %122, align 2, !tbaa !6
  %124 = sext <16 x i16> %123 to <16 x i32>
  %125 = mul nsw <16 x i32> %124, splat (i32 9285)
  %126 = add nsw <16 x i32> %125, %121
  %127 = getelementptr inbounds nuw i8, ptr %92, i32 14
  %128 = load <16 x i16>, ptr %127, align 2, !tbaa !6
  %129 = sext <16 x i16> %128 to <16 x i32>
  %130 = mul nsw <16 x i32> %129, splat (i32 6147)
  %131 = add nsw <16 x i32> %130, %126
  %132 = getelementptr inbounds nuw i8, ptr %92, i32 16
  %133 = load <16 x i16>, ptr %132, align 2, !tbaa !6
  %134 = sext <16 x i16> %133 to <16 x i32>
  %135 = mul nsw <16 x i32> %134, splat (i32 2210)
  %136 = add nsw <16 x i32> %135, %131
  %137 = getelementptr inbounds nuw i8, ptr %92, i32 18
  %138 = load <16 x i16>, ptr %137, align 2, !tbaa !6
  %139 = sext <16 x i16> %138 to <16 x i32>
  %140 = mul nsw <16 x i32> %139, splat (i32 -205)
  %141 = add nsw <16 x i32> %140, %136
  %142 = getelementptr inbounds nuw i8, ptr %92, i32 20
  %143 = load <16 x i16>, ptr %142, align 2, !tbaa !6
  %144 = sext <16 x i16> %143 to <16 x i32>
  %145 = mul nsw <16 x i32> %144, splat (i32 -741)
  %146 = add nsw <16 x i32> %145, %141
  %147 = getelementptr inbounds nuw i8, ptr %92, i32 22
  %148 = load <16 x i16>, ptr %147, align 2, !tbaa !6
  %149 = sext <16 x i16> %148 to <16 x i32>
  %150 = mul nsw <16 x i32> %149, splat (i32 -312)
  %151 = add nsw <16 x i32> %150, %146
  %152 = ashr <16 x i32> %151, splat (i32 15)
  %153 = tail call <16 x i32> @llvm.smax.v16i32(<16 x i32> %152, <16 x i32> splat (i32 -32768))
  %154 = tail call <16 x i32> @llvm.smin.v16i32(<16 x i32> %153, <16 x i32> splat (i32 32767))
  %155 = trunc nsw <16 x i32> %154 to <16 x i16>
  %156 = getelementptr inbounds nuw i16, ptr %0, i32 %91
  store <16 x i16> %155, ptr %156, align 2, !tbaa !6
  %157 = add nuw i32 %91, 16
  %158 = icmp eq i32 %157, %89
  br i1 %158, label %159, label %90, !llvm.loop !13

159:
  %160 = icmp eq i32 %3, %89
  br i1 %160, label %186, label %161

161:
  %162 = phi i32 [ 0, %7 ], [ %13, %85 ], [ %89, %159 ]
  br label %163

163:
  %164 = phi i32 [ %184, %163 ], [ %162, %161 ]
  %165 = getelementptr inbounds nuw i16, ptr %1, i32 %164
  %166 = load <8 x i16>, ptr %165, align 2, !tbaa !6
  %167 = sext <8 x i16> %166 to <8 x i32>
  %168 = mul nsw <8 x i32> %167, <i32 -312, i32 -741, i32 -205, i32 2210, i32 6147, i32 9285, i32 9285, i32 6147>
  %169 = getelementptr inbounds nuw i8, ptr %165, i32 16
  %170 = load <4 x i16>, ptr %169, align 2, !tbaa !6
  %171 = sext <4 x i16> %170 to <4 x i32>
  %172 = mul nsw <4 x i32> %171, <i32 2210, i32 -205, i32 -741, i32 -312>
  %173 = shufflevector <8 x i32> %168, <8 x i32> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %174 = add nsw <4 x i32> %173, %172
  %175 = shufflevector <4 x i32> %174, <4 x i32> poison, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 poison, i32 poison, i32 poison, i32 poison>
  %176 = shufflevector <8 x i32> %175, <8 x i32> %168, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 12, i32 13, i32 14, i32 15>
  %177 = tail call i32 @llvm.vector.reduce.add.v8i32(<8 x i32> %176)
  %178 = add i32 %177, 16384
  %179 = ashr i32 %178, 15
  %180 = tail call i32 @llvm.smax.i32(i32 range(i32 -65536, 65536) %179, i32 -32768)
  %181 = tail call range(i32 -32768, 32768) i32 @llvm.smin.i32(i32 %180, i32 32767)
  %182 = trunc nsw i32 %181 to i16
  %183 = getelementptr inbounds nuw i16, ptr %0, i32 %164
  store i16 %182, ptr %183, align 2, !tbaa !6
  %184 = add nuw nsw i32 %164, 1
  %185 = icmp eq i32 %184, %3
  br i1 %185, label %186, label %163, !llvm.loop !14

186:
  ret void
}

declare i32 @llvm.smin.i32(i32, i32) #1

declare i32 @llvm.smax.i32(i32, i32) #1

declare <64 x i32> @llvm.smax.v64i32(<64 x i32>, <64 x i32>) #1

declare <64 x i32> @llvm.smin.v64i32(<64 x i32>, <64 x i32>) #1

declare <16 x i32> @llvm.smax.v16i32(<16 x i32>, <16 x i32>) #1

declare <16 x i32> @llvm.smin.v16i32(<16 x i32>, <16 x i32>) #1

declare i32 @llvm.vector.reduce.add.v8i32(<8 x i32>) #2

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="hexagonv66" "target-features"="+hvx-length128b,+hvxv66,+v66,-long-calls" }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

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
!12 = !{!"branch_weights", i32 16, i32 48}
!13 = distinct !{!13, !9, !10, !11}
!14 = distinct !{!14, !9, !11, !10}
