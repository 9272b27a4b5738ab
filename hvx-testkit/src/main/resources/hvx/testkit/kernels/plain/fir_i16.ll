; bytes: out=2*n a=2*n+22 b=0 align=out:2,a:2
; A 12-tap Q15 low-pass FIR on int16 with constant taps, a 32-bit sum, rounding and saturation.
source_filename = "plain/fir_i16.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noundef readnone captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = icmp sgt i32 %3, 0
  br i1 %6, label %7, label %76

7:
  %8 = phi i32 [ %74, %7 ], [ 0, %5 ]
  %9 = getelementptr inbounds nuw i16, ptr %1, i32 %8
  %10 = load i16, ptr %9, align 2, !tbaa !6
  %11 = sext i16 %10 to i32
  %12 = mul nsw i32 %11, -312
  %13 = add nsw i32 %12, 16384
  %14 = getelementptr inbounds nuw i8, ptr %9, i32 2
  %15 = load i16, ptr %14, align 2, !tbaa !6
  %16 = sext i16 %15 to i32
  %17 = mul nsw i32 %16, -741
  %18 = add nsw i32 %17, %13
  %19 = getelementptr inbounds nuw i8, ptr %9, i32 4
  %20 = load i16, ptr %19, align 2, !tbaa !6
  %21 = sext i16 %20 to i32
  %22 = mul nsw i32 %21, -205
  %23 = add nsw i32 %22, %18
  %24 = getelementptr inbounds nuw i8, ptr %9, i32 6
  %25 = load i16, ptr %24, align 2, !tbaa !6
  %26 = sext i16 %25 to i32
  %27 = mul nsw i32 %26, 2210
  %28 = add nsw i32 %27, %23
  %29 = getelementptr inbounds nuw i8, ptr %9, i32 8
  %30 = load i16, ptr %29, align 2, !tbaa !6
  %31 = sext i16 %30 to i32
  %32 = mul nsw i32 %31, 6147
  %33 = add nsw i32 %32, %28
  %34 = getelementptr inbounds nuw i8, ptr %9, i32 10
  %35 = load i16, ptr %34, align 2, !tbaa !6
  %36 = sext i16 %35 to i32
  %37 = mul nsw i32 %36, 9285
  %38 = add nsw i32 %37, %33
  %39 = getelementptr inbounds nuw i8, ptr %9, i32 12
  %40 = load i16, ptr %39, align 2, !tbaa !6
  %41 = sext i16 %40 to i32
  %42 = mul nsw i32 %41, 9285
  %43 = add nsw i32 %42, %38
  %44 = getelementptr inbounds nuw i8, ptr %9, i32 14
  %45 = load i16, ptr %44, align 2, !tbaa !6
  %46 = sext i16 %45 to i32
  %47 = mul nsw i32 %46, 6147
  %48 = add nsw i32 %47, %43
  %49 = getelementptr inbounds nuw i8, ptr %9, i32 16
  %50 = load i16, ptr %49, align 2, !tbaa !6
  %51 = sext i16 %50 to i32
  %52 = mul nsw i32 %51, 2210
  %53 = add nsw i32 %52, %48
  %54 = getelementptr inbounds nuw i8, ptr %9, i32 18
  %55 = load i16, ptr %54, align 2, !tbaa !6
  %56 = sext i16 %55 to i32
  %57 = mul nsw i32 %56, -205
  %58 = add nsw i32 %57, %53
  %59 = getelementptr inbounds nuw i8, ptr %9, i32 20
  %60 = load i16, ptr %59, align 2, !tbaa !6
  %61 = sext i16 %60 to i32
  %62 = mul nsw i32 %61, -741
  %63 = add nsw i32 %62, %58
  %64 = getelementptr inbounds nuw i8, ptr %9, i32 22
  %65 = load i16, ptr %64, align 2, !tbaa !6
  %66 = sext i16 %65 to i32
  %67 = mul nsw i32 %66, -312
  %68 = add nsw i32 %67, %63
  %69 = ashr i32 %68, 15
  %70 = tail call i32 @llvm.smax.i32(i32 range(i32 -65536, 65536) %69, i32 -32768)
  %71 = tail call range(i32 -32768, 32768) i32 @llvm.smin.i32(i32 %70, i32 32767)
  %72 = trunc nsw i32 %71 to i16
  %73 = getelementptr inbounds nuw i16, ptr %0, i32 %8
  store i16 %72, ptr %73, align 2, !tbaa !6
  %74 = add nuw nsw i32 %8, 1
  %75 = icmp eq i32 %74, %3
  br i1 %75, label %76, label %7, !llvm.loop !8

76:
  ret void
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
!6 = !{!7, !7, i64 0}
!7 = !{!"short", !4, i64 0}
!8 = distinct !{!8, !9}
!9 = !{!"llvm.loop.mustprogress"}
